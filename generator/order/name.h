// The names of generated cases. A case is seeded by its name, so these never change.
#pragma once

#include <cstddef>
#include <string>

#include "generator/order/order.h"

namespace generator {

// As in "0001-mix-k12-tail" for index 0, so that several orders can share a folder.
std::string case_name(std::size_t index, const Strategy& strategy, const Order& order);

}  // namespace generator
