#include "grader/report/junit.h"

#include <fmt/format.h>

#include <array>
#include <pugixml.hpp>
#include <sstream>

#include "grader/os/text.h"
#include "grader/report/github.h"

namespace grader {
namespace {

using Status = JunitCase::Status;

// pugixml escapes markup, but would pass on control bytes and invalid UTF-8.
void set(pugi::xml_node node, const char* attribute, std::string_view bytes) {
    node.append_attribute(attribute) = without_workflow_commands(printable(bytes)).c_str();
}

void set_text(pugi::xml_node node, std::string_view bytes) {
    std::string text;
    for (const std::string_view line : lines_of(bytes)) text += printable(line) + '\n';
    if (!text.empty()) node.text() = without_workflow_commands(text).c_str();
}

struct Totals {
    // By Status.
    std::array<std::size_t, 4> counts{};
    std::size_t tests = 0;
    double seconds = 0;

    void add(const JunitCase& test) {
        ++counts.at(static_cast<std::size_t>(test.status));
        ++tests;
        seconds += test.seconds;
    }

    void write_to(pugi::xml_node node) const {
        const auto count = [&](Status status) {
            return std::to_string(counts.at(static_cast<std::size_t>(status)));
        };
        set(node, "tests", std::to_string(tests));
        set(node, "failures", count(Status::failure));
        set(node, "errors", count(Status::error));
        set(node, "skipped", count(Status::skipped));
        set(node, "time", fmt::format("{:.3f}", seconds));
    }
};

void add_case(pugi::xml_node suite, std::string_view suite_name, const JunitCase& test) {
    pugi::xml_node node = suite.append_child("testcase");
    set(node, "classname", suite_name);
    set(node, "name", test.name);
    set(node, "time", fmt::format("{:.3f}", test.seconds));
    if (test.status != Status::passed) {
        constexpr std::array elements{"", "failure", "error", "skipped"};
        const pugi::xml_node status =
            node.append_child(elements.at(static_cast<std::size_t>(test.status)));
        if (test.status != Status::skipped) set(status, "type", test.type);
        set(status, "message", test.message);
        set_text(status, test.details);
    }
    if (!test.output.empty()) set_text(node.append_child("system-out"), test.output);
}

// The declaration and the root's start tag.
std::string opening(const Totals& all) {
    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    // Tells our reports from the user's own files.
    document.append_child(pugi::node_comment).set_value(" snakejudge ");
    all.write_to(document.append_child("testsuites"));
    std::ostringstream text;
    document.save(text, "  ", pugi::format_indent | pugi::format_no_empty_element_tags);
    return replaced(text.str(), "</testsuites>", "");
}

std::string text_of(const JunitSuite& suite) {
    pugi::xml_document document;
    const pugi::xml_node node = document.append_child("testsuite");
    set(node, "name", suite.name);
    pugi::xml_node properties;
    for (const auto& [name, value] : suite.properties) {
        if (!properties) properties = pugi::xml_node(node).append_child("properties");
        const pugi::xml_node property = properties.append_child("property");
        set(property, "name", name);
        set(property, "value", value);
    }
    Totals own;
    for (const JunitCase& test : suite.cases) {
        add_case(node, suite.name, test);
        own.add(test);
    }
    own.write_to(node);
    std::ostringstream text;
    node.print(text, "  ", pugi::format_indent, pugi::encoding_utf8, 1);
    return text.str();
}

}  // namespace

void write_junit(std::size_t suite_count, const std::function<JunitSuite(std::size_t)>& suite_at,
                 const Sink& sink) {
    Totals all;
    for (std::size_t i = 0; i < suite_count; ++i) {
        for (const JunitCase& test : suite_at(i).cases) all.add(test);
    }
    sink(opening(all));
    for (std::size_t i = 0; i < suite_count; ++i) sink(text_of(suite_at(i)));
    sink("</testsuites>\n");
}

std::string render_junit(const std::vector<JunitSuite>& suites) {
    std::string xml;
    write_junit(
        suites.size(), [&](std::size_t index) { return suites[index]; },
        [&](std::string_view piece) { xml += piece; });
    return xml;
}

}  // namespace grader
