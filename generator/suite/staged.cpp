#include "generator/suite/staged.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "generator/finale.h"
#include "generator/furnish.h"
#include "generator/shapes.h"

namespace generator {
namespace {

using snake::Cell;
using snake::Ending;
using snake::Game;
using snake::Heading;
using snake::limits;
using snake::Side;

struct Leg {
    Heading heading;
    int distance;
};

// Legs from `start` that go once round a rectangle. The last move re-enters the route.
struct Loop {
    Cell start;
    std::vector<Leg> legs;
};

// A first coordinate with which offsets from `low` to `high` fit on the board, often only just.
int place(int low, int high, int size, Random& random) {
    const int first = 1 - low;
    const int last = std::max(first, size - high);
    const int roll = random.below(3);
    if (roll == 2) return random.between(first, last);
    return roll == 0 ? first : last;
}

Cell place(const std::vector<Leg>& legs, int size, Random& random) {
    Cell at;
    Cell low;
    Cell high;
    for (const Leg& leg : legs) {
        at = snake::ahead(at, leg.heading, leg.distance);
        low = {std::min(low.row, at.row), std::min(low.column, at.column)};
        high = {std::max(high.row, at.row), std::max(high.column, at.column)};
    }
    const int row = place(low.row, high.row, size, random);
    return {row, place(low.column, high.column, size, random)};
}

// The sides of a rectangle of `cells` cells that fits the board. Thin ones bite right after a turn.
std::array<int, 2> pick_sides(int cells, int size, Random& random) {
    const int half = cells / 2;
    const int shorter = random.mostly_small(std::max(1, half - (size - 1)), half / 2);
    return random.one_in(2) ? std::array{shorter, half - shorter}
                            : std::array{half - shorter, shorter};
}

Loop plan_loop(int cells, int size, Random& random) {
    const auto [along, across] = pick_sides(cells, size, random);
    const auto forth = static_cast<Heading>(random.below(4));
    const Heading out = snake::turned(forth, pick_side(random));
    // The route joins the rectangle at a corner, or this far along its first side.
    const int joins_at = random.one_in(3) ? random.below(along) : 0;
    const Heading entry =
        joins_at == 0 && random.one_in(2) ? forth : random.pick(std::array{out, opposite(out)});
    Loop loop{.legs = {{entry, random.mostly_small(1, 4)},
                       {forth, along - joins_at},
                       {out, across},
                       {opposite(forth), along},
                       {opposite(out), across}}};
    if (joins_at > 0) loop.legs.push_back({forth, joins_at});
    loop.start = place(loop.legs, size, random);
    return loop;
}

Loop plan_loop_to_start_cell(int cells, int size, Random& random) {
    const auto [along, across] = pick_sides(cells, size, random);
    return {snake::start_cell,
            {{Heading::right, along},
             {Heading::down, across},
             {Heading::left, along},
             {Heading::up, across}}};
}

// Arrives, if it can, at right angles to `next`, so that it can turn that way.
void go_to(Route& route, Cell target, Heading next, Random& random) {
    const bool rows_first = next == Heading::down || next == Heading::up;
    for (int legs = 0; legs < 6 && route.head() != target; ++legs) {
        const int down = target.row - route.head().row;
        const int right = target.column - route.head().column;
        const Leg vertical{down > 0 ? Heading::down : Heading::up, std::abs(down)};
        const Leg level{right > 0 ? Heading::right : Heading::left, std::abs(right)};
        const auto take = [&](Leg leg) { return route.go(leg.heading, leg.distance); };
        if (take(rows_first ? vertical : level) || take(rows_first ? level : vertical)) continue;
        route.go(route.time() == 0 ? Heading::right : pick_sideways(route, random), 1);
    }
}

// Stops one move short of closing the loop, and returns the heading of that move.
Heading follow(Route& route, Loop loop, Random& random) {
    go_to(route, loop.start, loop.legs.front().heading, random);
    --loop.legs.back().distance;
    for (const Leg& leg : loop.legs) route.go(leg.heading, leg.distance);
    return loop.legs.back().heading;
}

struct Script {
    int size = 0;
    // Of the last loop. Those before it are no larger.
    int cells = 0;
    int near_misses = 0;
    bool from_start_cell = false;
    Ending ending = Ending::tail;
    // Legs before the first loop, which use up time and turns.
    int opening_legs = 0;
    bool opens_with_laps = false;
};

Script pick_script(Random& random) {
    Script script;
    const int roll = random.below(10);
    script.size = roll < 6 ? limits.size.max : random.mostly_small(3, limits.size.max - 1);
    const int largest = std::min(longest_snake - 1, 4 * (script.size - 1)) / 2;
    const int half =
        random.one_in(2) ? random.mostly_small(2, largest) : random.between(2, largest);
    script.cells = 2 * (random.one_in(8) ? largest : half);
    script.near_misses = random.mostly_small(0, std::min(script.size / 2, 12));
    script.from_start_cell = random.one_in(6);
    script.ending = random.pick(
        std::array{Ending::tail, Ending::tail, Ending::body, Ending::body, Ending::wall});
    if (random.one_in(4)) script.opening_legs = random.mostly_small(1, 40);
    script.opens_with_laps = random.one_in(3);
    return script;
}

void perform_opening(const Script& script, Route& route, Random& random) {
    if (script.opening_legs == 0) return;
    Random opening(random.next());  // So that more legs leave the later draws alone.
    if (script.opens_with_laps) {
        cross_board(route, script.opening_legs, opening);
    } else {
        serpentine(route, script.opening_legs, opening);
    }
}

// The move with heading `closing` closes the last loop. A snake that cannot bite there passes.
Finale perform_ending(Ending ending, Heading closing, Route& route, Random& random) {
    const std::optional<int> loop = route.loop_ahead(closing);
    if (ending == Ending::wall || !route.can_head(closing) || !loop || *loop > route.longest()) {
        route.go(closing, 1);
        return escape_to_wall(route, random);
    }
    if (ending == Ending::tail || *loop == route.longest()) return {closing, *loop};
    return {closing, random.one_in(2) ? *loop + 1 : random.between(*loop + 1, route.longest())};
}

// Performs the script as far as the board and the turns allow.
Finale perform(const Script& script, Route& route, Random& random) {
    std::vector<int> loops(script.near_misses + 1, script.cells);
    for (int i = 0; i + 2 < std::ssize(loops); ++i) {
        loops[i] = 2 * random.between(shortest_loop / 2, script.cells / 2);
    }
    std::sort(loops.begin(), loops.end());

    // A loop through the start cell has to come before the opening.
    const int after_opening = script.from_start_cell ? 1 : 0;
    Heading closing = route.heading();
    for (int i = 0; i < std::ssize(loops); ++i) {
        if (i > 0) route.go(closing, 1);
        if (i == after_opening) perform_opening(script, route, random);
        const auto plan = i < after_opening ? plan_loop_to_start_cell : plan_loop;
        closing = follow(route, plan(loops[i], script.size, random), random);
    }
    return perform_ending(script.ending, closing, route, random);
}

// Scatters apples over the route so that the snake ends with `length`, and is as long as it can be
// at each crossing on the way.
std::vector<Cell> feed_tightly(const Route& route, int length, Random& random) {
    const std::vector<Route::FirstVisit>& visits = route.first_visits();
    // Where the room to grow stops rising, the route has just crossed itself.
    std::vector<int> stretches{0};
    for (int i = 1; i < std::ssize(visits); ++i) {
        const int room = visits[i].longest_before;
        if (room <= visits[i - 1].longest_before && room < longest_snake) stretches.push_back(i);
    }
    std::vector<Cell> apples;
    bool ends_stretch = true;
    for (int i = static_cast<int>(visits.size()) - 1; length > 1; --i) {
        while (visits[stretches.back()].longest_before > length) stretches.pop_back();
        const int owed = length - visits[stretches.back()].longest_before;
        const int chances = i - stretches.back() + 1;
        // An apple just before a crossing catches those who move the tail at the wrong moment.
        const bool on_cue = ends_stretch && owed > 0 && random.one_in(3);
        if (length > visits[i].longest_before || on_cue || random.below(chances) < owed) {
            apples.push_back(visits[i].cell);
            --length;
        }
        ends_stretch = i == stretches.back();
        if (ends_stretch) stretches.pop_back();
    }
    return apples;
}

Game furnish_tightly(const Route& route, Finale finale, Random& random) {
    Game game{route.size(), feed_tightly(route, finale.length, random), route.turns()};
    const int eaten = static_cast<int>(game.apples.size());
    const int spare = random.pick(std::array{0, 0, 1, 7, limits.apples.max});
    add_spare_apples(game, route, spare, random);
    // The list begins and ends with apples that are eaten, since readers lose those.
    std::vector<Cell> ends;
    for (int left = eaten; left > std::max(0, eaten - 2); --left) {
        const auto chosen = game.apples.begin() + random.below(left);
        ends.push_back(*chosen);
        game.apples.erase(chosen);
    }
    random.shuffle(game.apples);
    if (!ends.empty()) game.apples.insert(game.apples.begin(), ends.front());
    if (ends.size() > 1) game.apples.push_back(ends.back());

    if (const auto turn = route.turn_towards(finale.heading)) game.turns.push_back(*turn);
    if (game.turns.empty() || random.one_in(2)) {
        add_spare_turns(game, route.time() + 1, random.between(1, 3), random);
    }
    return game;
}

}  // namespace

Game stage_game(Random& random) {
    Script script = pick_script(random);
    const bool use_every_turn = random.one_in(8);
    // To use every turn, it plays the same draws again with an opening that takes up the rest.
    const std::uint64_t seed = random.next();
    for (int rehearsals = 3;; --rehearsals) {
        Random draws(seed);
        Route route(script.size);
        const Finale finale = perform(script, route, draws);
        const int unused = route.turns_left() - (finale.heading != route.heading() ? 1 : 0);
        if (!use_every_turn || unused == 0 || rehearsals == 0) {
            return furnish_tightly(route, finale, random);
        }
        script.opening_legs += unused;
    }
}

Game heaviest_game() {
    Route route(limits.size.max);
    circle(route, most_legs, limits.size.max, Heading::down, limits.size.max);
    Random unused(0);
    return {route.size(), place_apples(route, longest_snake, Feeding::early, unused),
            route.turns()};
}

std::vector<Game> sample_games() {
    const std::vector<snake::Turn> curl{
        {8, Side::right}, {10, Side::right}, {11, Side::right}, {13, Side::left}};
    return {{6, {{3, 4}, {2, 5}, {5, 3}}, {{3, Side::right}, {15, Side::left}, {17, Side::right}}},
            {10, {{1, 2}, {1, 3}, {1, 4}, {1, 5}}, curl},
            {10, {{1, 5}, {1, 3}, {1, 2}, {1, 6}, {1, 7}}, curl}};
}

}  // namespace generator
