#include "grader/report/findings.h"

namespace grader {

std::string place_of(const Finding& finding) {
    std::string place = finding.file;
    if (finding.line > 0) place += ':' + std::to_string(finding.line);
    if (finding.line > 0 && finding.column > 0) place += ':' + std::to_string(finding.column);
    return place;
}

void append(CheckReport& report, const CheckReport& more) {
    const auto extend = [](auto& list, const auto& added) {
        list.insert(list.end(), added.begin(), added.end());
    };
    extend(report.files, more.files);
    extend(report.findings, more.findings);
    extend(report.fixes, more.fixes);
    extend(report.packages, more.packages);
    if (more.strength) report.strength = more.strength;
}

}  // namespace grader
