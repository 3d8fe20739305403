// Makes a game of a route: places the apples and lists the turns.
#include "generator/furnish.h"

#include <algorithm>
#include <array>

#include "generator/shapes.h"

namespace generator {

using snake::Cell;
using snake::limits;

namespace {

// Often none and usually few, but now and then enough to fill the list.
int pick_spare_count(int most, Random& random) {
    if (random.one_in(2)) return 0;
    return random.one_in(12) ? most : random.mostly_small(1, most / 4);
}

}  // namespace

Feeding pick_feeding(Random& random) {
    return random.pick(std::array{Feeding::early, Feeding::spread, Feeding::spread, Feeding::late});
}

std::vector<Cell> place_apples(const Route& route, int length, Feeding feeding, Random& random) {
    // Going backwards, `length` never exceeds the longest snake possible at that point.
    std::vector<Cell> apples(length - 1);
    for (int left = static_cast<int>(route.first_visits().size()); length > 1; --left) {
        const Route::FirstVisit& visit = route.first_visits()[left - 1];
        if (length > visit.longest_before || feeding == Feeding::late ||
            (feeding == Feeding::spread && random.below(left) < length - 1)) {
            --length;
            apples[length - 1] = visit.cell;
        }
    }
    return apples;
}

void add_spare_apples(snake::Game& game, const Route& route, int count, Random& random) {
    count = std::min(count, limits.apples.max - static_cast<int>(game.apples.size()));
    if (count <= 0) return;
    const int cells = game.size * game.size;
    std::vector<bool> taken(cells);
    int free = cells - 1 - static_cast<int>(route.first_visits().size());
    for (const Cell apple : game.apples) {
        taken[cell_index(apple, game.size)] = true;
        if (!route.visited(apple)) --free;
    }
    for (count = std::min(count, free); count > 0; --count) {
        int index = random.below(cells);
        while (taken[index] || route.visited(snake::cell_at(index, game.size))) {
            index = (index + 1) % cells;
        }
        taken[index] = true;
        game.apples.push_back(snake::cell_at(index, game.size));
    }
}

void add_spare_turns(snake::Game& game, int end, int count, Random& random) {
    int earliest = game.turns.empty() ? end : std::max(end, game.turns.back().time + 1);
    count = std::min({count, limits.turns.max - static_cast<int>(game.turns.size()),
                      limits.turn_time.max - earliest + 1});
    for (; count > 0; --count) {
        const int latest = limits.turn_time.max - (count - 1);
        const bool on_the_limit = count == 1 && random.one_in(8);
        const int time = on_the_limit ? latest : random.mostly_small(earliest, latest);
        game.turns.push_back({time, pick_side(random)});
        earliest = time + 1;
    }
}

snake::Game furnish(const Route& route, Finale finale, Feeding feeding, Random& random) {
    snake::Game game{route.size(), place_apples(route, finale.length, feeding, random),
                     route.turns()};
    add_spare_apples(game, route, pick_spare_count(limits.apples.max, random), random);
    random.shuffle(game.apples);

    if (const auto turn = route.turn_towards(finale.heading)) game.turns.push_back(*turn);
    const int missing = limits.turns.min - static_cast<int>(game.turns.size());
    const int spare = std::max(missing, pick_spare_count(limits.turns.max, random));
    add_spare_turns(game, route.time() + 1, spare, random);
    return game;
}

}  // namespace generator
