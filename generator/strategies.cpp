// The named ways to make a game.
#include "generator/strategies.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <stdexcept>

#include "generator/finale.h"
#include "generator/furnish.h"
#include "generator/route.h"
#include "generator/shapes.h"
#include "generator/suite/staged.h"

namespace generator {
namespace {

using snake::Ending;
using snake::Game;
using snake::Heading;
using snake::limits;

// The largest board that the snake can fill.
constexpr int fillable_size = 10;
constexpr int most_legs_before_curl = most_legs - turns_in_a_loop;

// Most faults show on a small board, and small games are quick to run and easy to read.
int usual_size(Random& random) {
    const int roll = random.below(100);
    if (roll < 3) return limits.size.min;
    if (roll < 70) return random.between(3, 10);
    if (roll < 85) return random.between(11, 30);
    if (roll < 93) return random.between(31, limits.size.max - 1);
    return limits.size.max;
}

int any_size(Random& random) {
    return random.between(limits.size.min, limits.size.max);
}

int small_size(Random& random) {
    return random.between(limits.size.min, fillable_size);
}

int huge_size(Random& random) {
    return limits.size.max - (random.one_in(2) ? 0 : random.between(1, 5));
}

int pick_legs(int fewest, Random& random) {
    if (random.one_in(16)) return random.between(most_legs_before_curl, most_legs);
    return random.mostly_small(fewest, 40);
}

Ending pick_ending(Random& random) {
    const int roll = random.below(100);
    if (roll < 55) return Ending::body;
    return roll < 76 ? Ending::tail : Ending::wall;
}

// Some figures begin on the start cell, which many solutions treat apart from the rest.
Route begin_anywhere(int size, Random& random) {
    Route route(size);
    if (!random.one_in(3)) travel(route, random);
    return route;
}

Game finish(Route& route, Random& random) {
    const Finale finale = steer_to(pick_ending(random), route, random);
    return furnish(route, finale, pick_feeding(random), random);
}

template <void (*draw)(Route&, int legs, Random&)>
Game build_figure(int size, Random& random) {
    Route route = begin_anywhere(size, random);
    draw(route, pick_legs(3, random), random);
    return finish(route, random);
}

Game build_walk(int size, Random& random) {
    Route route = begin_anywhere(size, random);
    const int legs = pick_legs(1, random);
    wander(route, legs, random.mostly_small(1, size - 1), random);
    return finish(route, random);
}

Game build_hook(int size, Random& random) {
    Route route = begin_anywhere(size, random);
    route.go(route.heading(), random.mostly_small(1, size - 1));
    curl(route, random);
    const Finale finale = steer_to(random.one_in(3) ? Ending::tail : Ending::body, route, random);
    return furnish(route, finale, pick_feeding(random), random);
}

Game build_laps(int size, Random& random) {
    Route route(size);
    int legs = pick_legs(3, random);
    if (size > 2 && random.one_in(2)) {  // Turn round, to go anticlockwise.
        route.go(Heading::right, 1);
        route.go(Heading::down, 1);
        route.go(Heading::left, 1);
        route.go(Heading::down, size);
        route.go(Heading::right, 1);
        legs -= 4;
    }
    const Heading inwards = route.head().row == 1 ? Heading::down : Heading::up;
    circle(route, legs, size, inwards, size);
    return finish(route, random);
}

Game build_marathon(int size, Random& random) {
    Route route(size);
    cross_board(route, random.between(most_legs_before_curl - 2, most_legs), random);
    return finish(route, random);
}

Game build_tail_chase(int size, Random& random) {
    Route route = begin_anywhere(size, random);
    face_open_board(route, random);
    const Heading sideways = pick_sideways(route, random);
    const int along = random.mostly_small(1, std::clamp(route.room(route.heading()), 1, 25));
    const int across = random.mostly_small(1, std::min(route.room(sideways), 26));
    circle(route, pick_legs(5, random), along, sideways, across);

    const int chasing_length = route.longest();
    Finale finale = steer_to(random.one_in(2) ? Ending::tail : Ending::wall, route, random);
    if (route.room(finale.heading) == 0) finale.length = std::min(chasing_length, route.longest());
    return furnish(route, finale, Feeding::early, random);
}

Game build_near_miss(int size, Random& random) {
    Route route = begin_anywhere(size, random);
    for (int misses = random.between(1, 3); misses > 0; --misses) {
        route.go(route.heading(), random.mostly_small(1, size - 1));
        route.go(curl(route, random), 1);
    }
    const Finale finale = escape_to_wall(route, random);
    return furnish(route, finale, Feeding::early, random);
}

Game build_full_board(int size, Random& random) {
    Route route(size);
    cover_square(route, std::min(size, fillable_size), random);
    // With the square full, a move to any visited cell is a bite, and any other leads to a wall.
    auto heading = static_cast<Heading>(random.below(4));
    if (!route.can_head(heading)) heading = route.heading();
    if (!route.loop_ahead(heading)) route.go(heading, size);
    return furnish(route, {heading, route.longest()}, Feeding::early, random);
}

Game build_uniform(int size, Random& random) {
    Game game{size};
    const int most_apples = std::min(limits.apples.max, size * size - 1);
    const std::size_t apples = random.between(limits.apples.min, most_apples);
    std::set<snake::Cell> taken{snake::start_cell};
    while (game.apples.size() < apples) {
        const int row = random.between(1, size);
        const snake::Cell apple{row, random.between(1, size)};
        if (taken.insert(apple).second) game.apples.push_back(apple);
    }
    const std::size_t turns = random.between(limits.turns.min, limits.turns.max);
    std::set<int> times;
    while (times.size() < turns) {
        times.insert(random.between(limits.turn_time.min, limits.turn_time.max));
    }
    for (const int time : times) game.turns.push_back({time, pick_side(random)});
    return game;
}

constexpr auto table = std::to_array<Strategy>({
    {default_strategy, "all of the planned strategies, on boards of every size"},
    {"walk", "legs of random length and direction", 26, usual_size, build_walk},
    {"hook", "a short run, then a loop into the body or the tail", 14, usual_size, build_hook},
    {"spiral", "a spiral, inwards or outwards", 9, usual_size, build_figure<spiral>},
    {"serpentine", "to and fro, line by line", 9, usual_size, build_figure<serpentine>},
    {"staircase", "a turn every second or two", 8, usual_size, build_figure<staircase>},
    {"laps", "laps of the edge, either way round", 7, usual_size, build_laps},
    {"tail-chase", "circles with the head right behind the tail", 10, usual_size, build_tail_chase},
    {"near-miss", "crosses a cell just after the tail has left it, and ends at a wall", 10,
     usual_size, build_near_miss},
    {"full-board", "the snake fills the board, or 10 by 10 cells of a larger one", 5, small_size,
     build_full_board},
    {"marathon", "about 100 legs from wall to wall, for answers up to 10000", 2, huge_size,
     build_marathon},
    {"uniform", "every field drawn uniformly: a weak baseline, not in the mix", 0, any_size,
     build_uniform},
});

const Strategy& pick_by_share(Random& random) {
    int roll = random.below(100);
    for (const Strategy& strategy : table) {
        roll -= strategy.share;
        if (roll < 0) return strategy;
    }
    throw std::logic_error("the shares of the mix add up to less than 100");
}

}  // namespace

std::span<const Strategy> strategies() {
    return table;
}

const Strategy* find_strategy(std::string_view name) {
    for (const Strategy& strategy : table) {
        if (strategy.name == name) return &strategy;
    }
    return nullptr;
}

Game generate(const Strategy& strategy, Random& random, std::optional<int> size) {
    if (size && !limits.size.contains(*size)) {
        throw std::invalid_argument(fmt::format("expected a board size from {} to {}, found {}",
                                                limits.size.min, limits.size.max, *size));
    }
    const Strategy& chosen = strategy.build != nullptr ? strategy : pick_by_share(random);
    return chosen.build(size ? *size : chosen.pick_size(random), random);
}

snake::Game stress_game(std::uint64_t seed, std::uint64_t index) {
    static const Strategy& mix = *find_strategy(default_strategy);
    static const Strategy& uniform = *find_strategy("uniform");
    Random random(seed, index);
    const int roll = random.below(100);
    if (roll < 10) return stage_game(random);
    if (roll < 20) return generate(mix, random, random.between(snake::limits.size.min, 4));
    // Inputs that no plan would make, though their games are short.
    if (roll < 22) return generate(uniform, random);
    return generate(mix, random);
}

}  // namespace generator
