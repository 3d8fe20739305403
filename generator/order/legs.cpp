// Finishes a route with legs whose lengths add up to the ordered answer.
// A leg is left untried only if it cannot lead to a game, so a search that runs dry is a proof.
#include "generator/order/legs.h"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "generator/order/fit.h"
#include "generator/order/rules.h"

namespace generator {
namespace {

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

}  // namespace

LegSearch plan_legs(const Route& start, const Goal& goal, int most_steps, Random& random) {
    return Planner(goal, most_steps, random).run(start);
}

}  // namespace generator
