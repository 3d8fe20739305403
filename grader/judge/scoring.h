// Walks a problem's groups: decides which cases are needed, and adds up their results.
#pragma once

#include <functional>

#include "grader/judge/output_judge.h"
#include "grader/judge/result.h"
#include "grader/run/pool.h"

namespace grader {

// The outcome on the case with that index. Any number of jobs may call it at once, and they may ask
// for a few cases that turn out not to count.
using RunCase = std::function<Outcome(std::size_t index, Job& job)>;

// The problem has groups. `counted` gets the index of each case that was needed.
Score run_groups(const Problem& problem, const Checker& outputs, const RunCase& run_case,
                 Pool& pool, std::vector<std::size_t>& counted);

}  // namespace grader
