// What the rules of the game allow an order to be. Every bound here is proved, not estimated.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "generator/order/order.h"

namespace generator {

inline constexpr std::array all_endings{snake::Ending::wall, snake::Ending::body,
                                        snake::Ending::tail};

// The shortest snake that can end this way.
int shortest_snake(snake::Ending ending);

// The most seconds that a game's last `legs` straight runs can take, with the fatal move.
int most_seconds(const Order& order, int legs);

// The largest answer that the order's board, apples, turns and ending leave room for.
int largest_answer(const Order& order);

// Why no game meets the order, if a rule says so. An order that passes may still be impossible.
std::optional<std::string> broken_rule(const Order& order);

}  // namespace generator
