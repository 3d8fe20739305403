// Makes a game of a route: places the apples and lists the turns.
#pragma once

#include <vector>

#include "generator/random.h"
#include "generator/route.h"
#include "reference/game.h"

namespace generator {

// Where on the route the snake grows, so far as its crossings leave a choice.
enum class Feeding { early, spread, late };

Feeding pick_feeding(Random& random);

// Apples on the route, in the order eaten, with which the snake survives it and ends with
// `length`. Needs 1 <= length <= route.longest().
std::vector<snake::Cell> place_apples(const Route& route, int length, Feeding feeding,
                                      Random& random);

// Adds `count` apples off the route, or as many as the board and the limit allow.
void add_spare_apples(snake::Game& game, const Route& route, int count, Random& random);

// Adds `count` turns that are never made, or as many as the limits allow. The game ends in
// second `end`.
void add_spare_turns(snake::Game& game, int end, int count, Random& random);

// How the route ends: the move after it is fatal to a snake of this length.
struct Finale {
    snake::Heading heading = snake::start_heading;
    int length = 1;
};

// A valid game whose answer is route.time() + 1. It often has spare apples and turns as well,
// and lists the apples in random order.
snake::Game furnish(const Route& route, Finale finale, Feeding feeding, Random& random);

}  // namespace generator
