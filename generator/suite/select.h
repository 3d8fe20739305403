// Chooses a few games from a large pool.
#pragma once

#include <cstddef>
#include <vector>

#include "generator/faults/catalogue.h"
#include "reference/game.h"

namespace generator {

struct Choice {
    // In the pool.
    std::size_t index = 0;
    // Set where the game was chosen because no other caught this fault.
    const Fault* for_fault = nullptr;
};

// At most `most` games, beginning with the pool's first `fixed`. They cover as many situations as
// they can, but catching every fault of the catalogue comes first.
std::vector<Choice> select_games(const std::vector<snake::Game>& pool, std::size_t fixed,
                                 std::size_t most);

}  // namespace generator
