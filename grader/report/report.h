// All that a report of `grade` or `stress` says. That of `check` is in grader/check/check_report.h.
//
// Each renderer turns such a value, and nothing else, into text: summary.h for people, and json.h,
// junit.h, csv.h, html.h and github.h for programs and browsers. terminal.h makes users' bytes safe
// and fits them to a screen. Nothing here prints but progress_line.h.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "grader/grade/grade.h"
#include "grader/judge/result.h"
#include "grader/stress/result.h"

namespace grader {

struct Report {
    // Before any language's allowances.
    Limits limits;
    // In the test set, whether or not they were run.
    std::vector<std::string> case_names;
    std::vector<std::string> warnings;
    std::vector<Result> submissions;
    // Files in the folders of solutions that were not graded.
    std::vector<std::string> passed_over;
    bool sanitized = false;

    bool has_store = false;
    // Set if the report covers only this share of the work.
    std::optional<Shard> shard;
    // The problem's name, if the user did not choose it.
    std::string implied_problem;
    bool is_scored = false;
    std::optional<double> best_score;
    // Whether passed cases may have started warm.
    bool warm = false;
    bool is_interactive = false;

    std::size_t count(Verdict verdict) const {
        return std::count_if(submissions.begin(), submissions.end(),
                             [&](const Result& each) { return each.verdict() == verdict; });
    }

    bool ok() const { return std::ranges::none_of(submissions, &Result::has_failed); }

    // Of the cases reported, those that came from the store, or those that did not.
    std::size_t count_cases(bool from_store) const {
        std::size_t total = 0;
        for (const Result& each : submissions) {
            total += std::ranges::count_if(each.cases, [&](const Run& result) {
                return !result.skipped && result.from_store == from_store;
            });
        }
        return total;
    }
};

// The cases that a solution passed, and the most that any case used.
struct Tally {
    std::size_t passed = 0;
    double cpu_ms = 0;
    std::int64_t memory_kib = 0;
};

Tally tally_of(const Result& submission);

// 0 for one that does not compile. Empty if the problem has no scores, or the judge failed.
std::optional<double> score_of(const Result& submission, const Report& report);

// The groups that hold cases, which are the same for every submission that has any.
std::vector<std::string> group_names_of(const Report& report);

// "66 cases, 1 s, 128 MiB"
std::string terms_of(const Report& report);

// All that a report of stress testing says.

struct StressReport {
    std::uint64_t seed = 0;
    std::vector<std::string> warnings;
    // Files in the folders of solutions that were not tried.
    std::vector<std::string> passed_over;
    std::vector<StressResult> submissions;

    std::size_t count(Verdict verdict) const {
        return std::ranges::count_if(
            submissions, [&](const StressResult& each) { return each.outcome.verdict == verdict; });
    }

    bool ok() const { return count(Verdict::accepted) == submissions.size(); }
};

}  // namespace grader
