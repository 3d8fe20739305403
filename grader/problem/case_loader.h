// Makes test cases ready to run, and shares them between jobs.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "grader/problem/test_set.h"
#include "grader/run/input.h"

namespace grader {

// Enough for the whole of most inputs that a person would read.
inline constexpr std::size_t excerpt_bytes = 2 * kib;

struct LoadedCase {
    Input input;
    std::string input_excerpt;
    std::string answer;
    std::size_t input_size = 0;
};

LoadedCase load_case(const TestCase& test);

// Small cases are loaded once, as far as a budget of memory and descriptors goes. The others are
// held only while some job uses them.
class CaseLoader {
public:
    explicit CaseLoader(const std::vector<TestCase>& cases);

    // Any number of jobs may call this at once.
    std::shared_ptr<const LoadedCase> get(std::size_t index);

private:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<const LoadedCase> in_use;
        std::shared_ptr<const LoadedCase> kept;
    };

    const std::vector<TestCase>& cases_;
    std::vector<Slot> slots_;
    // How many more cases may be kept. It goes below zero once they are used up.
    std::atomic<long long> room_;
};

}  // namespace grader
