// The named ways to make a game.
#pragma once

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

}  // namespace generator
