#include "grader/report/report.h"

#include <fmt/format.h>

#include "grader/os/text.h"

namespace grader {

Tally tally_of(const Submission& submission) {
    Tally tally;
    for (const CaseResult& result : submission.cases) {
        tally.passed += result.failed() ? 0 : 1;
        tally.cpu_ms = std::max(tally.cpu_ms, result.usage.cpu_ms);
        tally.memory_kib = std::max(tally.memory_kib, result.usage.memory_kib);
    }
    return tally;
}

std::string terms_of(const Report& report) {
    return fmt::format("{}, {:g} s, {} MiB{}", counted(report.case_names.size(), "case"),
                       report.limits.cpu_seconds, report.limits.memory_bytes >> 20,
                       report.sanitized ? ", with --sanitize" : "");
}

}  // namespace grader
