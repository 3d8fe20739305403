// From the first failure to a counterexample that is small, confirmed and explained.
#pragma once

#include "grader/stress/problem.h"
#include "grader/stress/progress.h"

namespace grader {

// The search has found a failure, which is not a JE.
Counterexample investigate(const Testee& testee, const StressProblem& problem, const Search& search,
                           Crew& crew, StressProgress& progress);

}  // namespace grader
