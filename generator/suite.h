// A judge's test suite: few cases, chosen to catch as many wrong solutions as they can.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reference/game.h"

namespace generator {

inline constexpr int default_suite_cases = 100;

struct SuiteCase {
    // Begins with its number, padded so that names sort in order.
    std::string name;
    // One line on what the case is for.
    std::string description;
    snake::Game game;
};

// At most `most` cases: the samples, then the rest from small to large.
std::vector<SuiteCase> make_suite(std::uint64_t seed, int most = default_suite_cases);

}  // namespace generator
