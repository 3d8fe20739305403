// Directed games, in which every apple and every second decides the answer.
#pragma once

#include <vector>

#include "generator/random.h"
#include "reference/game.h"

namespace generator {

// A tour of ever larger loops, set against walls and corners. The snake passes each one right
// behind its tail, so one cell too many is fatal, and most often ends on its tail in the last, so
// one cell too few survives.
snake::Game stage_game(Random& random);

// The most work for a solution: 10000 seconds round the largest board, with the longest snake.
snake::Game heaviest_game();

// The three from the problem's statement.
std::vector<snake::Game> sample_games();

}  // namespace generator
