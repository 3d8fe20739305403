// Makes a game to order: with a given board, input, ending or answer.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "generator/random.h"
#include "generator/strategies.h"
#include "reference/game.h"
#include "reference/simulate.h"

namespace generator {

// The nearest wall is two seconds away. The longest game ends one leg after the last turn.
inline constexpr snake::Range possible_answers{
    2, (snake::limits.turns.max + 1) * (snake::limits.size.max - 1) + 1};

// What is left out is the generator's choice.
struct Order {
    std::optional<int> size;
    std::optional<int> apples;  // Lines of the input, eaten or not.
    std::optional<int> turns;   // Lines of the input, made or not.
    std::optional<snake::Ending> ending;
    std::optional<int> answer;

    bool operator==(const Order&) const = default;
};

struct Delivery {
    std::optional<snake::Game> game;
    // Why no such game exists. Empty if there is a game, or if the search gave up.
    std::string impossibility;
};

// Whether the game is valid and, as the reference plays it, all that was ordered.
bool meets(const snake::Game& game, const Order& order);

// The mix may use any route, and every other strategy only its own. An order for a size alone gets
// the game that `generate` gives. The search is bounded by a count of its steps, so the result is
// the same on every machine.
Delivery make_to_order(const Order& order, const Strategy& strategy, Random& random);

// The names of generated cases. A case is seeded by its name, so these never change.

// As in "0001-mix-k12-tail" for index 0, so that several orders can share a folder.
std::string case_name(std::size_t index, const Strategy& strategy, const Order& order);

}  // namespace generator
