// The endless stream of games that stress testing tries after the suite.
#pragma once

#include <cstdint>

#include "reference/game.h"

namespace generator {

// Mostly small, and now and then among the heaviest. It depends on nothing but the two numbers.
snake::Game stress_game(std::uint64_t seed, std::uint64_t index);

}  // namespace generator
