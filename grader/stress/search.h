// Tries cases on a solution, in order, until one fails.
#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <optional>

#include "grader/stress/testee.h"

namespace grader {

// The same index gives the same case. Any number of jobs may call it at once.
using CaseMaker = std::function<StressCase(std::size_t index, Job& job)>;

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

// Adds to `runs` as it goes.
Search search(const Testee& testee, const CaseMaker& make_case, const SearchBounds& bounds,
              Crew& crew, std::atomic<std::size_t>& runs);

}  // namespace grader
