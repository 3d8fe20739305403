// Words for what a game tests.
#pragma once

#include <string>

#include "reference/game.h"

namespace generator {

// Part of a file name, such as "tail-up-start-cell-n100".
std::string label_of(const snake::Game& game);

// One sentence on how the game ends, and one on what it makes count on the way.
std::string purpose_of(const snake::Game& game);

}  // namespace generator
