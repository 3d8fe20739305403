// Gives a finished route the apples and the list of turns that an order asks for.
#pragma once

#include <optional>

#include "generator/order/order.h"
#include "generator/route.h"

namespace generator {

// Cells that the route has not entered, where apples can lie uneaten.
int cells_off(const Route& route);

// A game that follows the route, dies on the move with heading `last`, and meets the order. It
// gives nothing only if there is no such game. The snake eats as many ordered apples as it can.
std::optional<snake::Game> fit(const Route& route, snake::Heading last, const Order& order,
                               Random& random);

}  // namespace generator
