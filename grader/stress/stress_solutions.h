// Looks for a small input on which each solution fails.
//
// A CaseSource (case_source.h) knows the problem's inputs: general_source.h makes one for any
// problem, and the built-in problem brings its own. The steps of steps.h then search those cases
// for a failure, shrink it, confirm it cold and look for its cause. result.h has what comes out.
#pragma once

#include "grader/run/pool.h"
#include "grader/stress/case_source.h"

namespace grader {

inline constexpr double default_search_seconds = 2;

// The search ends at whichever comes first. With neither, it takes default_search_seconds, or as
// long as the essential cases need.
struct StressBudget {
    std::optional<std::size_t> count;
    std::optional<double> seconds;
    // Whether a failure of C or C++ that has no name is put to the sanitizers and the compiler.
    bool asks_tools = false;
    Find find = Find::any;
};

// Takes the solutions in turn, each on all jobs, and hands over each result as soon as it is known.
// Throws if a checker cannot be built, or the source cannot make a case.
void stress_solutions(Toolbox& toolbox, const std::vector<fs::path>& solutions,
                      const CaseSource& source, const StressBudget& budget, Progress& progress,
                      const std::function<void(StressResult)>& take);

}  // namespace grader
