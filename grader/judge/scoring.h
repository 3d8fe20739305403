// Walks a problem's groups: decides which cases are needed, and adds up their results.
#pragma once

#include <functional>

#include "grader/judge/result.h"
#include "grader/problem/problem.h"
#include "grader/run/pool.h"

namespace grader {

// The outcome on the case with that index. Any number of jobs may call it at once, and they may ask
// for a few cases that turn out not to count.
using RunCase = std::function<Outcome(std::size_t index, Job& job)>;

// What the problem's own grader makes of a group's parts. They all have a score, and so has the
// result.
using RunGrader = std::function<Outcome(const std::vector<Outcome>& parts, const Words& flags)>;

// The problem has groups. `counted` gets the index of each case that was needed.
Score run_groups(const Problem& problem, const RunCase& run_case, const RunGrader& run_grader,
                 Pool& pool, std::vector<std::size_t>& counted);

}  // namespace grader
