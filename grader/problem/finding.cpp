#include "grader/problem/finding.h"

namespace grader {

Finding make_finding(FindingCode code, const Place& place, std::string message,
                     std::string remedy) {
    const FindingKind& kind = finding_kinds[code.row];
    return {kind.severity == UsualSeverity::warning ? Severity::warning : Severity::error,
            std::string(kind.code),
            place.path,
            place.position.line,
            place.position.column,
            std::move(message),
            remedy.empty() ? std::string(kind.remedy) : std::move(remedy)};
}

Finding as_warning(Finding finding, bool is_warning) {
    if (is_warning) finding.severity = Severity::warning;
    return finding;
}

std::string place_of(const Finding& finding) {
    std::string place = finding.file;
    if (finding.line > 0) place += ':' + std::to_string(finding.line);
    if (finding.line > 0 && finding.column > 0) place += ':' + std::to_string(finding.column);
    return place;
}

}  // namespace grader
