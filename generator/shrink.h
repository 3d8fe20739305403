// Makes a game that a solution fails on as small as it can be.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>

#include "generator/faults/catalogue.h"
#include "reference/game.h"

namespace generator {

// The solution, as the shrinker sees it.
struct Subject {
    // The index of the first game on which the solution fails as it did at the start. The games
    // may be run at once.
    std::function<std::optional<std::size_t>(std::span<const snake::Game>)> first_failure;
    // Asked between calls, so that a slow solution still gets an answer.
    std::function<bool()> out_of_time = [] { return false; };
    // What it printed for the game given to shrink, if that was a number.
    std::optional<int> printed;
    // One that behaves like the solution stands in for it, since its tries cost next to nothing.
    std::span<const Fault> known_faults = fault_catalogue();
};

struct Shrunk {
    snake::Game game;
    // The games that were offered to first_failure, up to each first failure.
    int tries = 0;
    // Whether time ran out while there was more to try.
    bool cut_short = false;
};

// `failing` must be valid, as is every game tried. Unless time runs out, the same answers give the
// same result.
Shrunk shrink(const snake::Game& failing, const Subject& subject);

}  // namespace generator
