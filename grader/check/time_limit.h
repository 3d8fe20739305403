// Runs a package's submissions for as long as their rules and the time limit's margins need.
//
// Times are plain CPU time, with no allowance for the language, since a judge that reads the
// package gives none.
#pragma once

#include <deque>

#include "grader/check/package_check.h"
#include "grader/grade/solution_runs.h"

namespace grader {

// One submission's runs.
struct TimedSubmission {
    TimedSubmission(PackageCheck& check, const Submission& its_submission);

    const Submission& submission;
    SolutionRuns runs;
    // At the time limit.
    Result result;
    // The score that it would get with the upper margin's extra time, if that is worth knowing.
    std::optional<double> score_with_margin;
    // It has outlasted the upper margin, so its other runs need only reach the limit.
    std::atomic<bool> has_timed_out = false;
};

// Makes the runs that are still missing. With no limit, only those that bound it from below.
void run_submissions(PackageCheck& check, std::deque<TimedSubmission>& all,
                     std::optional<double> limit);

// Those of the result's runs that are on these cases.
std::vector<const Run*> runs_on(const Result& result, const std::vector<std::size_t>& cases);

// Null if there is none.
const Run* slowest_of(const std::vector<const Run*>& runs);

// The slowest run that the time limit must leave room for. One that was stopped is passed over: it
// breaks its rule, and says nothing of how long it needs.
const Run* lower_bound_of(const Submission& submission, const Result& result);

// The least time limit that leaves the lower margin. Empty if no run bounds it.
std::optional<double> least_limit(const std::deque<TimedSubmission>& all,
                                  const StatedLimits& limits);

}  // namespace grader
