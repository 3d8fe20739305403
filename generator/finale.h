// Steers a route to its end: into a wall, or into the snake.
#pragma once

#include <optional>

#include "generator/furnish.h"
#include "generator/random.h"
#include "generator/route.h"
#include "reference/simulate.h"

namespace generator {

// Runs on to a wall, perhaps after one more turn. The snake is often as long as it can be, so
// that it only just misses itself wherever the route crosses.
Finale run_into_wall(Route& route, Random& random);

// Likewise, but the snake is as long as the route so far allows, so that a crossing just made is a
// near miss.
Finale escape_to_wall(Route& route, Random& random);

// A move from where the route stands that ends the game on the body or on the tail, if any does.
std::optional<Finale> find_bite(const Route& route, snake::Ending ending, Random& random);

// Ends the route as wished, curling it if need be. Where the board or the turns do not allow
// that, it ends in another way.
Finale steer_to(snake::Ending wish, Route& route, Random& random);

}  // namespace generator
