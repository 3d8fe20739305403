// Runs a package's submissions for as long as their rules and the time limit's margins need.
//
// A run is given more time than the limit, and its verdict at the limit is derived afterwards.
// Times are plain CPU time, with no allowance for the language, since a judge that reads the
// package gives none.
#pragma once

#include <optional>
#include <vector>

#include "grader/check/package_check.h"

namespace grader {

struct TimedRun {
    // Under the time that the run was given.
    Outcome outcome;
    // If it was stopped, all the time that it was given.
    double seconds = 0;
    std::string judge_message;

    bool was_stopped() const { return outcome.verdict == Verdict::time_limit; }
    Verdict verdict_at(double limit) const;
};

// One submission's runs.
struct SubmissionRuns {
    const Submission* submission = nullptr;
    Build build;
    // By case. Empty for one that neither the rules nor the groups needed.
    std::vector<std::optional<TimedRun>> runs;
    // Why it has no program, once building it has been tried.
    std::optional<Finding> fault;
    // At the time limit, if the problem has groups.
    std::optional<Score> score;
    // The score that it would get with the upper margin's extra time, if the problem gives scores.
    std::optional<double> score_with_margin;
};

// Builds what is not yet built, and makes the runs that are still missing. With no limit, only
// those that bound it from below.
void make_runs(PackageCheck& check, const Checker& outputs, std::vector<SubmissionRuns>& all,
               std::optional<double> limit);

}  // namespace grader
