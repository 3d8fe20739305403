// How far grading has come. Jobs write it, and any thread may read it meanwhile.
#pragma once

#include <atomic>
#include <cstddef>

namespace grader {

struct Progress {
    // Of solutions times cases: those that were run, or will not have to be.
    std::atomic<std::size_t> settled_cases = 0;
    std::atomic<std::size_t> finished_solutions = 0;
    std::atomic<std::size_t> failed_solutions = 0;
    // The index of the solution that a job last turned to.
    std::atomic<std::size_t> current_solution = 0;
};

}  // namespace grader
