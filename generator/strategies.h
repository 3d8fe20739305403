// The named ways to make a game.
//
// This folder makes Snake's inputs. A strategy lays out a route (route.h, shapes.h) and adds apples
// to it (furnish.h). order/ makes a game to given flags. faults/ models the known wrong solutions,
// and suite.h picks the few games that catch them all, which audit.h checks of anyone's data.
// shrink.h cuts down a failing game, and diagnose.h names the fault behind it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "generator/random.h"
#include "reference/game.h"

namespace generator {

struct Strategy {
    std::string_view name;
    std::string_view description;  // One line, for --help.
    int share = 0;                 // Of the mix, in percent.
    // Both are null for the mix, which hands each game to another strategy.
    int (*pick_size)(Random&) = nullptr;
    snake::Game (*build)(int size, Random&) = nullptr;
};

inline constexpr std::string_view default_strategy = "mix";

// The default comes first.
std::span<const Strategy> strategies();

// Null if no strategy has that name.
const Strategy* find_strategy(std::string_view name);

// A valid game, on a board of `size` if one is given. Every strategy works on every size within
// the limits; any other size throws std::invalid_argument.
snake::Game generate(const Strategy& strategy, Random& random,
                     std::optional<int> size = std::nullopt);

// The endless stream of games that stress testing tries after the suite.

// Mostly small, and now and then among the heaviest. It depends on nothing but the two numbers.
snake::Game stress_game(std::uint64_t seed, std::uint64_t index);

}  // namespace generator
