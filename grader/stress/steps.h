// The steps of stressing one solution, each in a file of its own.
#pragma once

#include <atomic>
#include <limits>
#include <optional>

#include "grader/run/pool.h"
#include "grader/stress/case_source.h"

namespace grader {

// Tries cases in order until one fails, and adds to `runs` as it goes.
Search search(const Judge& judge, const CaseSource& source, const SearchBounds& bounds, Pool& pool,
              std::atomic<std::size_t>& runs);

// From the search's failure, which is not a JE, to one that is small, confirmed and explained.
Counterexample investigate(const Judge& judge, const CaseSource& source, const Search& search,
                           Pool& pool, Progress& progress);

// A reason not to believe warm runs, and to do the work again cold.
struct ColdRerun {
    std::string reason;
    // A case that passed warm.
    std::optional<Failure> cold_failure;
};

// A counterexample has been run cold already. Without one, this runs a few cases cold. Which ones
// depends only on how many were tried.
std::optional<ColdRerun> cross_check(const Judge& judge, const CaseSource& source,
                                     const StressResult& result, Find find, Pool& pool);

// For a failure of C or C++ with no known cause: what the sanitizers or the compiler's warnings
// say.
void ask_tools(const Toolbox& toolbox, StressResult& result, Progress& progress);

}  // namespace grader
