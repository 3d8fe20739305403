// Gives a finished route the apples and the list of turns that an order asks for.
#include "generator/order/fit.h"

#include <algorithm>

#include "generator/furnish.h"

namespace generator {
namespace {

using snake::Ending;
using snake::limits;

// The lengths at which the move ends the game as ordered. There are none if min exceeds max.
snake::Range fatal_lengths(const Route& route, snake::Heading last, const Order& order) {
    constexpr snake::Range none{1, 0};
    snake::Range lengths{1, route.longest()};
    if (const auto loop = route.loop_ahead(last)) {
        if (order.ending == Ending::wall) return none;
        lengths.min = order.ending == Ending::body ? *loop + 1 : *loop;
        if (order.ending == Ending::tail) lengths.max = std::min(lengths.max, *loop);
    } else if (route.room(last) > 0 || order.ending.value_or(Ending::wall) != Ending::wall) {
        return none;
    }
    if (order.apples) {
        lengths.min = std::max(lengths.min, *order.apples + 1 - cells_off(route));
        lengths.max = std::min(lengths.max, *order.apples + 1);
    }
    return lengths;
}

}  // namespace

int cells_off(const Route& route) {
    return route.size() * route.size() - 1 - static_cast<int>(route.first_visits().size());
}

std::optional<snake::Game> fit(const Route& route, snake::Heading last, const Order& order,
                               Random& random) {
    if (!route.can_head(last)) return std::nullopt;
    const snake::Range lengths = fatal_lengths(route, last, order);
    if (lengths.min > lengths.max) return std::nullopt;

    const int length = order.apples ? lengths.max : random.between(lengths.min, lengths.max);
    const Feeding feeding = pick_feeding(random);
    snake::Game game{route.size(), place_apples(route, length, feeding, random), route.turns()};
    const int spare_apples = order.apples ? *order.apples + 1 - length : random.below(4);
    add_spare_apples(game, route, spare_apples, random);
    random.shuffle(game.apples);

    if (const auto turn = route.turn_towards(last)) game.turns.push_back(*turn);
    const int made = static_cast<int>(game.turns.size());
    const int listed = order.turns ? *order.turns : made + random.below(3);
    add_spare_turns(game, route.time() + 1, std::max(listed, limits.turns.min) - made, random);

    if (!meets(game, order)) return std::nullopt;
    return game;
}

}  // namespace generator
