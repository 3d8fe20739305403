// Makes a game to order: fills in what the order leaves open, and tries routes until one fits.
#include "generator/order/order.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <vector>

#include "generator/order/fit.h"
#include "generator/order/rules.h"
#include "generator/route.h"
#include "reference/read.h"

namespace generator {
namespace {

// Finishes a route with legs whose lengths add up to the ordered answer.
// Finishes a route with legs whose lengths add up to the ordered answer.
// A leg is left untried only if it cannot lead to a game, so a search that runs dry is a proof.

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

using snake::Cell;
using snake::Ending;
using snake::Heading;
using snake::Side;

struct Leg {
    Heading heading = snake::start_heading;
    int seconds = 0;
};

class Planner {
public:
    Planner(const Goal& goal, int most_steps, Random& random)
        : goal_(goal),
          size_(goal.order.size.value_or(0)),
          answer_(goal.order.answer.value_or(0)),
          ending_(goal.order.ending.value_or(Ending::wall)),
          most_steps_(most_steps),
          random_(random) {}

    LegSearch run(const Route& start) {
        LegSearch search;
        if (can_hold_apples(start)) search.game = extend(start, true);
        search.steps = steps_;
        search.exhausted = !search.game && steps_ <= most_steps_;
        return search;
    }

private:
    std::optional<snake::Game> extend(const Route& route, bool may_go_straight) {
        for (const Leg leg : next_legs(route, may_go_straight)) {
            if (++steps_ > most_steps_) break;
            Route longer = route;
            std::optional<snake::Game> game;
            if (route.time() + leg.seconds == answer_) {
                longer.go(leg.heading, leg.seconds - 1);
                game = fit(longer, leg.heading, goal_.order, random_);
            } else if (longer.go(leg.heading, leg.seconds) && can_hold_apples(longer)) {
                game = extend(longer, false);
            }
            if (game) return game;
        }
        return std::nullopt;
    }

    // Every leg that may lead to a game, those that keep the pace first.
    std::vector<Leg> next_legs(const Route& route, bool may_go_straight) {
        const int seconds_left = answer_ - route.time();
        std::vector<Leg> legs;
        for (const Heading heading : {route.heading(), turned(route.heading(), Side::left),
                                      turned(route.heading(), Side::right)}) {
            const bool straight = heading == route.heading();
            const int legs_after = goal_.order.turns.value_or(snake::limits.turns.max) -
                                   static_cast<int>(route.turns().size()) - (straight ? 0 : 1);
            if (legs_after < 0 || !route.can_head(heading)) continue;
            if (straight && !may_go_straight) continue;
            if (may_be_fatal(route, route.head(), {heading, seconds_left})) {
                legs.push_back({heading, seconds_left});
            }
            if (legs_after == 0) continue;
            const int shortest = std::max(1, seconds_left - most_seconds(goal_.order, legs_after));
            const int longest = std::min(route.room(heading), seconds_left - 1);
            for (Leg leg{heading, shortest}; leg.seconds <= longest; ++leg.seconds) {
                if (may_finish_after(route, leg, legs_after)) legs.push_back(leg);
            }
        }
        const int wanted = pick_seconds(route);
        random_.shuffle(legs);
        std::stable_sort(legs.begin(), legs.end(), [wanted](Leg one, Leg other) {
            return std::abs(one.seconds - wanted) < std::abs(other.seconds - wanted);
        });
        return legs;
    }

    // About an even share of the seconds left.
    int pick_seconds(const Route& route) {
        const int seconds_left = answer_ - route.time();
        int legs_left = goal_.legs - static_cast<int>(route.turns().size());
        if (route.time() > 0) --legs_left;
        // The legs that close a loop are short, so the others have to make up for them.
        if (ending_ != Ending::wall && legs_left > 3) legs_left -= 2;
        legs_left = std::max(legs_left, 1);
        const int pace = std::clamp((seconds_left + legs_left - 1) / legs_left, 1, size_);
        const int spread = std::min(pace - 1, size_ - pace);
        return random_.between(pace - spread, pace + spread);
    }

    // Whether the leg, as the last one, ends just off the board or on the route, as ordered.
    bool may_be_fatal(const Route& route, Cell from, Leg leg) const {
        const Cell end = ahead(from, leg.heading, leg.seconds);
        if (ending_ != Ending::wall) return route.visited(end);
        return !on_board(end, size_) && on_board(ahead(from, leg.heading, leg.seconds - 1), size_);
    }

    bool may_finish_after(const Route& route, Leg leg, int legs_after) const {
        const Cell corner = ahead(route.head(), leg.heading, leg.seconds);
        const int seconds_left = answer_ - route.time() - leg.seconds;
        if (legs_after == 1 || seconds_left == 1) {
            return may_be_fatal(route, corner, {turned(leg.heading, Side::left), seconds_left}) ||
                   may_be_fatal(route, corner, {turned(leg.heading, Side::right), seconds_left});
        }
        const int up_or_down = std::max(corner.row - 1, size_ - corner.row);
        const int left_or_right = std::max(corner.column - 1, size_ - corner.column);
        if (ending_ == Ending::wall && seconds_left < size_ - std::max(up_or_down, left_or_right)) {
            return false;
        }
        // Away from the walls, the next leg on each axis cannot have its full length.
        const int reach = up_or_down + left_or_right;
        if (ending_ == Ending::wall || legs_after >= 5) {
            return seconds_left <= most_seconds(goal_.order, legs_after) - 2 * (size_ - 1) + reach;
        }
        return true;
    }

    // Each apple is eaten or lies off the route, and going on never makes more room for them.
    bool can_hold_apples(const Route& route) const {
        const int apples = std::max(goal_.order.apples.value_or(0), shortest_snake(ending_) - 1);
        return route.longest() - 1 + cells_off(route) >= apples;
    }

    const Goal& goal_;
    int size_;
    int answer_;
    Ending ending_;
    int most_steps_;
    int steps_ = 0;
    Random& random_;
};

// Shares the seconds left among the legs left, and backtracks where that leads nowhere. A step is
// one leg tried.
LegSearch plan_legs(const Route& start, const Goal& goal, int most_steps, Random& random) {
    return Planner(goal, most_steps, random).run(start);
}

using snake::Ending;
using snake::Game;
using snake::Heading;
using snake::limits;

// The unit of work is about what a step of plan_legs costs for each row of the board.
constexpr int most_work = 20'000'000;
constexpr int work_to_improve = 40'000;
constexpr int games_to_compare = 8;

// The first `seconds` of the game's route, or all of it but the fatal move.
Route retrace(const Game& game, int seconds) {
    const snake::Playback playback = snake::play(game);
    Route route(game.size);
    for (int time = 0; time < std::min(seconds, playback.outcome.time - 1); ++time) {
        route.go(playback.steps[time].heading, 1);
    }
    return route;
}

// How many of the ordered apples are eaten, and of the ordered turns made.
int lines_that_matter(const Game& game, const Order& order) {
    const snake::Outcome outcome = snake::solve(game);
    const auto made = std::count_if(game.turns.begin(), game.turns.end(),
                                    [&](snake::Turn turn) { return turn.time < outcome.time; });
    return (order.apples ? outcome.length - 1 : 0) + (order.turns ? static_cast<int>(made) : 0);
}

class Workshop {
public:
    Workshop(const Order& order, const Strategy& strategy, Random& random)
        : order_(order), strategy_(strategy), random_(random) {
        // A larger board allows all that a smaller one does.
        Order trial = order;
        trial.size = order.size.value_or(limits.size.min);
        while (broken_rule(trial)) trial.size = trial.size.value_or(0) + 1;
        smallest_size_ = trial.size.value_or(0);
    }

    // Of the first few games, gives the one in which most of the ordered lines matter.
    Delivery run() {
        const int all_lines = order_.apples.value_or(0) + order_.turns.value_or(0);
        std::optional<Game> best;
        int best_lines = -1;
        int games = 0;
        for (int limit = most_work; work_ < limit && games < games_to_compare; ++attempt_) {
            auto game = try_once();
            if (every_route_failed()) return {std::nullopt, explain_dead_end()};
            if (!game) continue;
            if (++games == 1) limit = work_ + work_to_improve;
            if (const int lines = lines_that_matter(*game, order_); lines > best_lines) {
                best = std::move(game);
                best_lines = lines;
            }
            if (best_lines == all_lines) break;
        }
        return {best, ""};
    }

private:
    // A strategy's route seldom has the ordered numbers, so those are mostly constructed. It often
    // has the ordered ending, and makes the more varied game.
    std::optional<Game> try_once() {
        if (strategy_.name != default_strategy) return adapt_strategy();
        const bool has_numbers = order_.answer || order_.apples || order_.turns;
        const bool adapts = has_numbers ? attempt_ % 4 == 3 : attempt_ < 100;
        return adapts ? adapt_strategy() : construct();
    }

    int pick_size() {
        if (order_.size) return *order_.size;
        return random_.one_in(4) ? random_.between(smallest_size_, limits.size.max)
                                 : random_.mostly_small(smallest_size_, limits.size.max);
    }

    Game play_strategy(const Strategy& strategy, std::optional<int> size) {
        Game game = generate(strategy, random_, size);
        work_ += 100 + 4 * game.size + snake::solve(game).time;
        return game;
    }

    // One of the strategy's routes, cut short if the answer calls for it, with new apples.
    std::optional<Game> adapt_strategy() {
        const bool any_size = !order_.size && random_.one_in(2);
        Game game = play_strategy(strategy_, any_size ? std::nullopt : std::optional(pick_size()));
        if (meets(game, order_)) return game;
        const Route route = retrace(game, order_.answer.value_or(possible_answers.max) - 1);
        if (order_.answer && route.time() + 1 != order_.answer) return std::nullopt;
        const int first = random_.below(4);
        for (int offset = 0; offset < 4; ++offset) {
            const auto last = static_cast<Heading>((first + offset) % 4);
            if (auto fitted = fit(route, last, order_, random_)) return fitted;
        }
        return std::nullopt;
    }

    // Settles the size, the ending and the answer, and plans legs to match.
    std::optional<Game> construct() {
        work_ += 20;
        Order order = order_;
        const int size = pick_size();
        const Ending ending = order.ending ? *order.ending : random_.pick(all_endings);
        order.size = size;
        order.ending = ending;
        if (broken_rule(order)) {
            if (order_.size) dead_ends_.insert(ending);
            return std::nullopt;
        }
        const int answer = order.answer ? *order.answer : pick_answer(order, size);
        order.answer = answer;
        if (broken_rule(order)) return std::nullopt;

        const Route start = attempt_ < 8 ? Route(size) : pick_opening(size, answer);
        // Many short searches do better than one long one, but only a long one proves anything.
        const int step_cost = size + 5;
        const int most_steps = attempt_ % 128 == 64 ? most_work / 16 / step_cost : 400;
        const auto search = plan_legs(start, {order, pick_legs(order)}, most_steps, random_);
        work_ += (search.steps + 1) * step_cost + start.time();
        if (search.exhausted && start.time() == 0 && order_.size && order_.answer) {
            dead_ends_.insert(ending);
        }
        return search.game;
    }

    // Often long enough to make every turn and to eat every apple.
    int pick_answer(const Order& order, int size) {
        const int largest = largest_answer(order);
        if (random_.one_in(4)) return random_.mostly_small(possible_answers.min, largest);
        const int lines = std::max(order.apples.value_or(0), order.turns.value_or(0));
        const int least = std::clamp(lines + 1, possible_answers.min, largest);
        return random_.between(least, std::min(largest, least * std::min(size, 4) + size));
    }

    int pick_legs(const Order& order) {
        if (order.turns) return *order.turns + 1;
        int fewest = order.ending == Ending::wall ? 1 : turns_in_a_loop + 1;
        while (fewest < most_legs && most_seconds(order, fewest) < order.answer) ++fewest;
        return random_.mostly_small(fewest, most_legs);
    }

    // On a crowded board a random route soon traps itself, where laps or a tour of the cells do
    // not. Either stops a little before the end.
    Route pick_opening(int size, int answer) {
        const int seconds = answer - 1 - random_.mostly_small(0, std::min(answer - 1, 6 * size));
        const int roll = random_.below(4);
        Route route(size);
        if (roll == 0) return route;
        if (roll == 1) {
            const Strategy& tour = random_.one_in(2) ? *find_strategy("full-board") : strategy_;
            return retrace(play_strategy(tour, size), seconds);
        }
        const int width = size - random_.mostly_small(1, size - 1);
        const int height = size - random_.mostly_small(1, size - 1);
        for (int leg = 0; route.time() < seconds; ++leg) {
            const int side = std::min(leg % 2 == 0 ? width : height, seconds - route.time());
            if (!route.go(static_cast<Heading>(leg % 4), side)) break;
        }
        return route;
    }

    bool every_route_failed() const {
        return dead_ends_.size() == (order_.ending ? 1 : all_endings.size());
    }

    std::string explain_dead_end() const {
        return fmt::format(
            "every route on a {0}x{0} board was ruled out: none ends{1} in second {2}{3}{4}",
            smallest_size_, order_.ending ? fmt::format(" on the {}", name_of(*order_.ending)) : "",
            order_.answer.value_or(0),
            order_.turns ? fmt::format(" within {} turns", *order_.turns) : "",
            order_.apples ? fmt::format(" with {} apples", *order_.apples) : "");
    }

    const Order& order_;
    const Strategy& strategy_;
    Random& random_;
    int smallest_size_ = 0;
    int attempt_ = 0;
    int work_ = 0;
    std::set<Ending> dead_ends_;  // Endings that the ordered board is proved not to allow.
};

}  // namespace

bool meets(const Game& game, const Order& order) {
    if (!snake::is_valid(game)) return false;
    const snake::Outcome outcome = snake::solve(game);
    const auto is = [](const auto& ordered, auto found) { return !ordered || *ordered == found; };
    return is(order.size, game.size) && is(order.apples, static_cast<int>(game.apples.size())) &&
           is(order.turns, static_cast<int>(game.turns.size())) &&
           is(order.ending, outcome.ending) && is(order.answer, outcome.time);
}

Delivery make_to_order(const Order& order, const Strategy& strategy, Random& random) {
    if (auto reason = broken_rule(order)) return {std::nullopt, *reason};
    if (order == Order{.size = order.size}) return {generate(strategy, random, order.size), ""};
    return Workshop(order, strategy, random).run();
}

std::string case_name(std::size_t index, const Strategy& strategy, const Order& order) {
    std::string name = fmt::format("{:04}-{}", index + 1, strategy.name);
    if (order.apples) name += fmt::format("-k{}", *order.apples);
    if (order.turns) name += fmt::format("-l{}", *order.turns);
    if (order.ending) name += fmt::format("-{}", name_of(*order.ending));
    if (order.answer) name += fmt::format("-t{}", *order.answer);
    return name;
}

}  // namespace generator
