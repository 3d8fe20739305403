// Holds a submission's Result to its rules, and to the margins of the time limit. It runs nothing.
#pragma once

#include "grader/check/check_report.h"
#include "grader/problem/problem.h"

namespace grader {

// Fills in `was_judged` and `as_expected`, and returns the findings. `facts` has the time limit.
// `left_out` are the cases that no submission was run on.
std::vector<Finding> apply_rules(CheckedSubmission& checked, const Submission& submission,
                                 const Problem& problem, const PackageFacts& facts,
                                 const std::set<std::size_t>& left_out = {});

}  // namespace grader
