// What stress is doing to a solution. Jobs write it, and any thread may read it meanwhile.
#pragma once

#include <atomic>
#include <cstddef>

namespace grader {

enum class Stage { compiling, searching, shrinking, confirming, diagnosing };

struct StressProgress {
    std::atomic<Stage> stage = Stage::compiling;
    // In this stage.
    std::atomic<std::size_t> runs = 0;

    void begin(Stage next) {
        runs = 0;
        stage = next;
    }
};

}  // namespace grader
