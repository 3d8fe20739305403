// The figures that routes are made of. Each goes on from where the route stands, and stops short
// where the board or the turns run out.
#pragma once

#include "generator/random.h"
#include "generator/route.h"

namespace generator {

snake::Side pick_side(Random& random);

// A heading at right angles to the route's, with room to move. There always is one.
snake::Heading pick_sideways(const Route& route, Random& random);

// Makes sure that there is room ahead.
void face_open_board(Route& route, Random& random);

// To anywhere on the board, and most often to an edge or a corner.
void travel(Route& route, Random& random);

// Legs of random length, up to `longest_leg`, that tend to avoid the route so far.
void wander(Route& route, int legs, int longest_leg, Random& random);

// Legs from wall to wall, or nearly.
void cross_board(Route& route, int legs, Random& random);

// Round and round a rectangle that is `along` cells ahead and `across` towards `sideways`.
void circle(Route& route, int legs, int along, snake::Heading sideways, int across);

// A rectangular spiral, inwards or outwards.
void spiral(Route& route, int legs, Random& random);

// To and fro, one line further each time.
void serpentine(Route& route, int legs, Random& random);

// Left and right in turn, every second or two.
void staircase(Route& route, int legs, Random& random);

// Three sides of a rectangle, which bring the head back beside the last leg. Returns the heading
// that would close the loop.
snake::Heading curl(Route& route, Random& random);

// Through every cell of the top left square of this side. Needs a route that has not begun.
void cover_square(Route& route, int side, Random& random);

}  // namespace generator
