#include "generator/order/name.h"

#include <fmt/format.h>

namespace generator {

std::string case_name(std::size_t index, const Strategy& strategy, const Order& order) {
    std::string name = fmt::format("{:04}-{}", index + 1, strategy.name);
    if (order.apples) name += fmt::format("-k{}", *order.apples);
    if (order.turns) name += fmt::format("-l{}", *order.turns);
    if (order.ending) name += fmt::format("-{}", name_of(*order.ending));
    if (order.answer) name += fmt::format("-t{}", *order.answer);
    return name;
}

}  // namespace generator
