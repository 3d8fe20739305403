// Walks a problem's groups: decides which cases are needed, and adds up their results.
#pragma once

#include <functional>

#include "grader/judge/output_judge.h"
#include "grader/judge/standing.h"
#include "grader/run/pool.h"

namespace grader {

// The ruling on the case with that index. Any number of jobs may call it at once, and they may ask
// for a few cases that turn out not to count.
using RuleOnCase = std::function<Ruling(std::size_t index, Job& job)>;

// The problem has groups. `counted` gets the index of each case that was needed.
Standing standing_of(const Problem& problem, const OutputJudge& outputs,
                     const RuleOnCase& rule_on_case, Pool& pool, std::vector<std::size_t>& counted);

}  // namespace grader
