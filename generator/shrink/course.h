// A game as the moves of its head. Moves can be cut, turned and spliced, and the apples go with
// them, whereas dropping a turn from the input changes the whole later path.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reference/game.h"
#include "reference/simulate.h"

namespace generator::shrinking {

struct Move {
    snake::Heading heading = snake::start_heading;
    bool eats = false;

    bool operator==(const Move&) const = default;
};

// One for each second. The last is meant to be fatal.
using Moves = std::vector<Move>;

Moves moves_of(const snake::Playback& playback);

int count_meals(std::span<const Move> moves);

// The index of the first move of each straight leg, and then the number of moves.
std::vector<int> leg_starts(const Moves& moves);

// Where the head is at the start and after each move.
std::vector<snake::Cell> cells_of(std::span<const Move> moves,
                                  snake::Cell start = snake::start_cell);

// Once round, clockwise from the top left corner.
Moves rectangle(int width, int height);

// The moves after a reflection that swaps left and right, if `mirrored`, and then right turns.
Moves transformed(std::span<const Move> moves, int quarter_turns, bool mirrored = false);

// The game with these moves, unless they reverse or leave the board before the last. An apple that
// falls on a cell visited before goes to the nearest earlier cell that is free.
std::optional<snake::Game> game_of(const Moves& moves, int size);

// The smallest board that holds all moves but the last.
int least_size(const Moves& moves);

// At the closest encounter, how many cells longer the snake would have to be to bite itself: 0 on
// the tail, and less on the body. Nothing if the head enters no cell twice.
std::optional<int> clearance_of(const Moves& moves);

// Adds `count` apples as late as can be before move `end`, or takes away the first `-count`.
void feed(Moves& moves, int count, int end);

// Adds or takes away apples, so that the snake passes or bites itself as closely as this.
void feed_to_clearance(Moves& moves, int clearance);

// The short ways across the board to `cell` that take the fewest turns, given that the move before
// them was `facing` and the one after them has `heading`.
std::vector<Moves> links(snake::Cell from, snake::Heading facing, snake::Cell cell,
                         snake::Heading heading, int size);

}  // namespace generator::shrinking
