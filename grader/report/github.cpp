#include "grader/report/github.h"

#include <fmt/format.h>

#include "grader/os/text.h"

namespace grader {
namespace {

namespace fs = std::filesystem;

// Printable text has no line break left to escape.
std::string as_message(std::string_view text) {
    return replaced(printable(text), "%", "%25");
}

std::string as_property(std::string_view text) {
    return replaced(replaced(as_message(text), ":", "%3A"), ",", "%2C");
}

fs::path within(const fs::path& workspace, const fs::path& file) {
    std::error_code error;
    const fs::path relative =
        fs::absolute(file, error).lexically_normal().lexically_relative(workspace);
    return relative.empty() || *relative.begin() == ".." ? file.lexically_normal() : relative;
}

std::string annotation_for(const Finding& finding, const fs::path& workspace) {
    std::string place = "file=" + as_property(within(workspace, finding.file).native());
    if (finding.line > 0) place += fmt::format(",line={}", finding.line);
    if (finding.line > 0 && finding.column > 0) place += fmt::format(",col={}", finding.column);
    return fmt::format("::{} {},title={}::{}{}{}\n", name_of(finding.severity), place,
                       as_property(finding.code), as_message(finding.message),
                       finding.remedy.empty() ? "" : "%0A", as_message(finding.remedy));
}

}  // namespace

std::string render_annotations(const std::vector<Finding>& findings, const fs::path& workspace) {
    std::string text;
    std::size_t count = 0;
    for (const Severity severity : {Severity::error, Severity::warning}) {
        for (const Finding& finding : findings) {
            if (finding.severity != severity || ++count > max_annotations) continue;
            text += annotation_for(finding, workspace);
        }
    }
    return text;
}

std::string without_workflow_commands(std::string_view text) {
    std::string safe;
    // GitHub passes over Unicode's blanks too, so only a visible ASCII character starts a line.
    bool line_started = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (!line_started && text.substr(at, 2) == "::") {
            safe += "\\x3a";
        } else if (byte == '[' && safe.ends_with("##")) {
            safe += "\\x5b";
        } else {
            safe += byte;
        }
        line_started = byte != '\n' && (line_started || (byte > ' ' && byte < '\x7f'));
    }
    return safe;
}

}  // namespace grader
