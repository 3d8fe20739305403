// How far a command has come. Jobs write it, and any thread may read it meanwhile.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace grader {

struct Progress {
    // In this stage: the cases that were run or will not have to be, or other such steps.
    std::atomic<std::size_t> settled_cases = 0;
    std::atomic<std::size_t> finished_solutions = 0;
    std::atomic<std::size_t> failed_solutions = 0;
    // The index of the solution that a job last turned to.
    std::atomic<std::size_t> current_solution = 0;
    std::atomic<const char*> stage = "reading";
    // How many steps the stage has, or 0 if that is not known.
    std::atomic<std::size_t> total = 0;

    // If set, it is called as each stage ends.
    std::function<void()> at_end_of_stage;

    void begin(const char* name, std::size_t steps = 0) {
        if (at_end_of_stage) at_end_of_stage();
        settled_cases = 0;
        total = steps;
        stage = name;
    }
};

}  // namespace grader
