// Judges a set of valid games as test data: what repeats, what is missing, and what it catches.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "generator/faults/catalogue.h"
#include "reference/simulate.h"

namespace generator {

struct SolvedGame {
    std::string name;
    snake::Game game;
    snake::Outcome outcome;
};

// Both are indices of games. `original` is the first of its kind.
struct Duplicate {
    std::size_t copy = 0;
    std::size_t original = 0;
    bool apples_reordered = false;

    bool operator==(const Duplicate&) const = default;
};

// The order of the apples does not make another game.
std::vector<Duplicate> find_duplicates(const std::vector<SolvedGame>& games);

// The least and greatest values, and the endings, that no game has. As in "N = 100".
std::vector<std::string> bounds_not_reached(const std::vector<SolvedGame>& games);

// The order in which is_caught does least work.
std::vector<SolvedGame> cheapest_first(std::vector<SolvedGame> games);

// Whether a solution with the fault fails on some game. Stops at the first.
bool is_caught(const Fault& fault, const std::vector<SolvedGame>& games);

}  // namespace generator
