#include "grader/check/check_report.h"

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

}  // namespace grader
