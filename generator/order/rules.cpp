// What the rules of the game allow an order to be.
#include "generator/order/rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "generator/route.h"

namespace generator {
namespace {

using snake::Ending;
using snake::limits;

bool ends_in_bite(const Order& order) {
    return order.ending.value_or(Ending::wall) != Ending::wall;
}

std::optional<std::string> out_of_range(const Order& order) {
    struct Field {
        const char* name;
        std::optional<int> value;
        snake::Range range;
    };
    for (const Field& field : {Field{"the side of the board", order.size, limits.size},
                               Field{"the number of apples", order.apples, limits.apples},
                               Field{"the number of turns", order.turns, limits.turns},
                               Field{"the answer", order.answer, possible_answers}}) {
        if (field.value && !field.range.contains(*field.value)) {
            return fmt::format("{} is always from {} to {}", field.name, field.range.min,
                               field.range.max);
        }
    }
    return std::nullopt;
}

std::optional<std::string> broken_bite_rule(const Order& order, Ending ending) {
    const std::string_view part = name_of(ending);
    const int length = shortest_snake(ending);
    if (order.turns && *order.turns < turns_in_a_loop) {
        return fmt::format("a snake needs {} turns to reach its own {}", turns_in_a_loop, part);
    }
    if (order.apples && *order.apples < length - 1) {
        return fmt::format("only a snake of length {} or more can bite its {}; it needs {} apples",
                           length, part, length - 1);
    }
    if (order.answer && *order.answer < length) {
        return fmt::format(
            "only a snake of length {0} or more can bite its {1}, so not before second {0}", length,
            part);
    }
    if (order.size == 2 && ending == Ending::body) {
        return "on a 2x2 board the only part that the snake can bite is its tail";
    }
    if (order.size == 2 && order.answer > shortest_loop) {
        return "on a 2x2 board a snake that can bite its tail does so in second 4";
    }
    return std::nullopt;
}

std::optional<std::string> broken_full_board_rule(const Order& order, int cells) {
    constexpr const char* cause = "with an apple on every free cell the tail never moves";
    if (order.answer > cells) {
        return fmt::format("{}, so the game ends by second {}", cause, cells);
    }
    if (order.ending == Ending::tail && order.answer.value_or(0) % 2 == 1) {
        return fmt::format("{}, and the head can return to it only in an even second", cause);
    }
    return std::nullopt;
}

std::string explain_largest_answer(const Order& order) {
    const int turns = order.turns.value_or(limits.turns.max);
    const std::string setting =
        fmt::format("with {0} turn{1} on a {2}x{2} board", turns, turns == 1 ? "" : "s",
                    order.size.value_or(limits.size.max));
    if (!ends_in_bite(order)) {
        return fmt::format("{} the snake hits a wall by second {}", setting, largest_answer(order));
    }
    return fmt::format(
        "a bite closes a loop no longer than the snake, so {} it cannot come after second {}",
        order.apples ? fmt::format("{} with {} apples", setting, *order.apples) : setting,
        largest_answer(order));
}

}  // namespace

int shortest_snake(Ending ending) {
    if (ending == Ending::wall) return 1;
    return ending == Ending::tail ? shortest_loop : shortest_loop + 1;
}

int most_seconds(const Order& order, int legs) {
    const int longest_leg = order.size.value_or(limits.size.max) - 1;
    if (!ends_in_bite(order)) return legs * longest_leg + 1;
    // The last three legs lie on the loop that the bite closes. Two are parallel, and the loop is
    // at least as long as a rectangle with one of those and the third as its sides.
    const int apples = order.apples.value_or(limits.apples.max);
    const int half_loop = (order.ending == Ending::tail ? apples + 1 : apples) / 2;
    const int across = std::min(longest_leg, half_loop - 1);
    const int along = std::min(longest_leg, half_loop - across);
    if (legs == 1) return across;
    if (legs == 2) return std::min(half_loop, 2 * longest_leg);
    return (legs - turns_in_a_loop) * longest_leg + 2 * across + along;
}

int largest_answer(const Order& order) {
    return most_seconds(order, order.turns.value_or(limits.turns.max) + 1);
}

std::optional<std::string> broken_rule(const Order& order) {
    if (auto reason = out_of_range(order)) return reason;
    const int size = order.size.value_or(limits.size.max);
    const int cells = size * size;
    if (order.apples >= cells) {
        return fmt::format("a {0}x{0} board has room for {1} apples, as the snake starts on 1 1",
                           size, cells - 1);
    }
    if (const Ending ending = order.ending.value_or(Ending::wall); ending != Ending::wall) {
        if (auto reason = broken_bite_rule(order, ending)) return reason;
    }
    if (order.apples == cells - 1) {
        if (auto reason = broken_full_board_rule(order, cells)) return reason;
    }
    if (order.answer > largest_answer(order)) return explain_largest_answer(order);
    return std::nullopt;
}

}  // namespace generator
