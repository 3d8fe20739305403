#include "grader/report/junit.h"

#include <fmt/format.h>

#include <array>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "grader/grade/spill_file.h"
#include "grader/os/text.h"
#include "grader/report/github.h"
#include "grader/report/terminal.h"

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

using Status = JunitCase::Status;

JunitCase test_of(std::string_view name, Verdict verdict, const std::string& message) {
    if (verdict == Verdict::accepted) return {.name = shown_line(name)};
    return {
        .name = shown_line(name),
        .status = verdict == Verdict::judge_error ? Status::error : Status::failure,
        .type = std::string(name_of(verdict)),
        .message = fmt::format("{}: {}", name_of(verdict), message.substr(0, message.find('\n'))),
        .details = message};
}

std::string section(std::string_view title, std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    return text.empty() ? "" : fmt::format("\n\n{}:\n{}", title, text);
}

std::string sections_of(const Excerpts& excerpts) {
    const auto around = [](const Spot& spot) {
        return fmt::format("{}[[{}]]{}", spot.before, spot.marked, spot.after);
    };
    std::string text;
    if (const auto& difference = excerpts.difference;
        difference && difference->found.line + difference->found.column > 2) {
        text = section("expected, at the difference", around(difference->expected)) +
               section("found there", around(difference->found));
    }
    return text + section("input", excerpts.input) + section("expected", excerpts.expected) +
           section("found", excerpts.output) + section("stderr", excerpts.errors);
}

JunitSuite suite_of(const Result& submission, const std::vector<std::string>& case_names) {
    JunitSuite suite{shown_line(submission.path)};
    const std::string hint = section("hint", submission.hint);
    if (submission.cases.empty()) {
        suite.cases.push_back(test_of("compile", submission.verdict(), submission.message()));
        suite.cases.back().details += hint;
    }
    const Run* deciding = submission.deciding_case();
    for (const Run& result : submission.cases) {
        JunitCase test = test_of(result.name, result.outcome.verdict, result.reason());
        if (result.skipped) {
            test = {.name = test.name, .status = Status::skipped, .message = "not run"};
        }
        test.seconds = result.usage.cpu_ms / 1000;
        // Only once for each solution, since CI systems refuse large files.
        if (&result == deciding) {
            test.details += hint + sections_of(result.excerpts);
        }
        suite.cases.push_back(std::move(test));
    }
    if (const auto& score = submission.score; score && score->points) {
        suite.properties.emplace_back("score", shown_score(*score->points));
        if (score->best_points) {
            suite.properties.emplace_back("max_score", shown_score(*score->best_points));
        }
        for (const GroupResult& group : score->groups) {
            suite.properties.emplace_back("score " + group.name, shown_score(group.score));
        }
        // Every case may be accepted, and yet the score fall short.
        const Verdict verdict =
            score->is_full || submission.judge_error ? score->verdict : Verdict::wrong_answer;
        suite.cases.push_back(test_of(
            "score", verdict,
            submission.judge_error.value_or(shown_score(*score->points, score->best_points) +
                                            " is not full marks")));
    }
    // The other cases may be another shard's, whose report names them.
    if (submission.is_partial) return suite;
    for (std::size_t i = submission.cases.size(); i < case_names.size(); ++i) {
        suite.cases.push_back(
            {.name = shown_line(case_names[i]), .status = Status::skipped, .message = "not run"});
    }
    return suite;
}

using Status = JunitCase::Status;

std::string lines_for(const Finding& finding) {
    const std::size_t more = finding.more_alike;
    return fmt::format("{}: {}: {} [{}]{}\n  {}\n", printable(place_of(finding)),
                       name_of(finding.severity), printable(finding.message), finding.code,
                       more > 0 ? fmt::format(", and {} more alike", more) : "",
                       printable(finding.remedy));
}

void add_finding(JunitCase& test, const Finding& finding) {
    if (finding.severity == Severity::warning) {
        test.output += lines_for(finding);
        return;
    }
    if (test.status == Status::passed) {
        test.status = finding.is_unchecked() ? Status::error : Status::failure;
        test.type = finding.code;
        test.message = finding.message;
    }
    test.details += lines_for(finding);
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

void write_junit(const Report& report, const Sink& sink) {
    const auto suite_at = [&](std::size_t index) {
        return suite_of(with_texts(report.submissions[index]), report.case_names);
    };
    write_junit(report.submissions.size(), suite_at, sink);
}

std::string render_junit(const CheckReport& report) {
    JunitSuite checked{"check"};
    JunitSuite unchecked{"not checked"};
    std::map<std::string_view, std::size_t> indices;
    const auto test_for = [&](const std::string& file) -> JunitCase& {
        const auto [entry, is_new] = indices.emplace(file, checked.cases.size());
        if (is_new) checked.cases.push_back({.name = file});
        return checked.cases[entry->second];
    };

    for (const std::string& file : report.files) test_for(file);
    for (const PackageFacts& package : report.packages) {
        for (const CheckedSubmission& submission : package.submissions) {
            const Run* slowest = submission.result.slowest_case();
            if (submission.was_judged) {
                test_for(submission.result.path).seconds =
                    slowest != nullptr ? slowest->cpu_seconds() : 0;
            }
        }
    }
    for (const Finding& finding : report.findings) {
        if (finding.is_unchecked()) {
            unchecked.cases.push_back({.name = finding.file,
                                       .status = Status::skipped,
                                       .message = finding.message,
                                       .details = finding.remedy});
            if (finding.severity == Severity::warning) continue;
        }
        add_finding(test_for(finding.file), finding);
    }
    std::vector<JunitSuite> suites{std::move(checked)};
    if (!unchecked.cases.empty()) suites.push_back(std::move(unchecked));
    return render_junit(suites);
}

}  // namespace grader
