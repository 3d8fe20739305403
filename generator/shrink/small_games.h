// Games of a few lines on boards of 2 to 4, where most faults show.
#pragma once

#include <optional>

#include "generator/shrink/gate.h"

namespace generator::shrinking {

inline constexpr int largest_small_size = 4;

// Of each board, number of lines and kind of route: all games where they are few, and otherwise a
// fixed sample. At most one line of a game is spare.
Games small_games();

// The game on a larger board, with its last rows and columns still against the far walls.
std::optional<snake::Game> enlarged(const snake::Game& game, int size);

}  // namespace generator::shrinking
