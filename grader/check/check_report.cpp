#include "grader/check/check_report.h"

#include "grader/os/text.h"

namespace grader {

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

void weigh_findings(CheckReport& report, const std::vector<std::string>& ignored, bool strict) {
    for (Finding& finding : report.findings) {
        if (is_among(finding.code, ignored)) report.ignored += finding.count();
        // These files were passed over, as on a judge.
        const bool is_left_out = is_among(finding.code, {"ignored-name", "unknown-folder"});
        if (strict && (finding.is_unchecked() || is_left_out)) finding.severity = Severity::error;
    }
    std::erase_if(report.findings,
                  [&](const Finding& each) { return is_among(each.code, ignored); });
}

}  // namespace grader
