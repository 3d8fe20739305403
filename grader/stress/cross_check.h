// Whether what warm runs found can be believed.
#pragma once

#include "grader/stress/problem.h"

namespace grader {

// A reason to do the work again, cold.
struct Doubt {
    std::string reason;
    // A case that passed warm.
    std::optional<Failure> cold_failure;
};

// A counterexample has been run cold already. Without one, this runs a few cases cold. Which ones
// depends only on how many were tried.
std::optional<Doubt> cross_check(const Testee& testee, const StressProblem& problem,
                                 const StressResult& result, Crew& crew);

}  // namespace grader
