// The steps of stressing one solution, each in a file of its own.
#pragma once

#include <atomic>
#include <limits>
#include <optional>

#include "grader/run/pool.h"
#include "grader/stress/case_source.h"

namespace grader {

struct SearchBounds {
    std::size_t count = 0;
    double seconds = std::numeric_limits<double>::infinity();
    // These are tried however long they take.
    std::size_t fewest = 1;
};

struct Search {
    std::size_t tried = 0;
    // The one with the lowest index, whatever the number of jobs.
    std::optional<Failure> failure;
    // The most CPU time that a light case took to pass, if one did.
    std::optional<double> light_seconds;
};

// Tries cases in order until one fails, and adds to `runs` as it goes.
Search search(const Judge& judge, const CaseMaker& make_case, const SearchBounds& bounds,
              Pool& pool, std::atomic<std::size_t>& runs);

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
                                     const StressResult& result, Pool& pool);

// For a failure of C or C++ with no known cause: what the sanitizers or the compiler's warnings
// say.
void ask_tools(const Toolbox& toolbox, StressResult& result, Progress& progress);

}  // namespace grader
