// Finishes a route with legs whose lengths add up to the ordered answer.
#pragma once

#include <optional>

#include "generator/order/order.h"
#include "generator/route.h"

namespace generator {

// The order must be within the rules (see broken_rule).
struct Goal {
    Order order;   // With a size, an ending and an answer.
    int legs = 1;  // How many the whole route should have. This only sets the pace.
};

struct LegSearch {
    std::optional<snake::Game> game;
    int steps = 0;
    bool exhausted = false;  // No game, and every way to go on from the start was ruled out.
};

// Shares the seconds left among the legs left, and backtracks where that leads nowhere. A step is
// one leg tried.
LegSearch plan_legs(const Route& start, const Goal& goal, int most_steps, Random& random);

}  // namespace generator
