#include "grader/report/report.h"

#include <fmt/format.h>

#include "grader/os/text.h"

namespace grader {

Tally tally_of(const Result& submission) {
    Tally tally;
    for (const Run& result : submission.cases) {
        tally.passed += result.failed() || result.skipped ? 0 : 1;
        tally.cpu_ms = std::max(tally.cpu_ms, result.usage.cpu_ms);
        tally.memory_kib = std::max(tally.memory_kib, result.usage.memory_kib);
    }
    return tally;
}

std::string terms_of(const Report& report) {
    return fmt::format(
        "{}{}, {:g} s, {} MiB{}{}",
        report.implied_problem.empty() ? "" : printable(report.implied_problem) + ": ",
        counted(report.case_names.size(), "case"), report.limits.cpu_seconds,
        report.limits.memory_bytes >> 20, report.sanitized ? ", with --sanitize" : "",
        report.warm ? "; with --warm, times of passed cases leave out starting up" : "");
}

std::optional<double> score_of(const Result& submission, const Report& report) {
    if (submission.compile_error && report.is_scored) return 0;
    if (!submission.score || submission.verdict() == Verdict::judge_error) return std::nullopt;
    return submission.score->points;
}

std::vector<std::string> group_names_of(const Report& report) {
    std::vector<std::string> names;
    for (const Result& each : report.submissions) {
        if (!each.score || !names.empty()) continue;
        for (const GroupResult& group : each.score->groups) {
            if (group.has_cases) names.push_back(group.name);
        }
    }
    return names;
}

}  // namespace grader
