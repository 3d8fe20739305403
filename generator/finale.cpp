// Steers a route to its end: into a wall, or into the snake.
#include "generator/finale.h"

#include <algorithm>
#include <array>

#include "generator/shapes.h"

namespace generator {

using snake::Ending;
using snake::Heading;

namespace {

std::array<Heading, 4> shuffled_headings(Random& random) {
    std::array headings{Heading::right, Heading::down, Heading::left, Heading::up};
    random.shuffle(headings);
    return headings;
}

int pick_length(int shortest, int longest, Random& random) {
    return random.one_in(3) ? longest : random.mostly_small(shortest, longest);
}

}  // namespace

Finale run_into_wall(Route& route, Random& random) {
    Heading heading = route.heading();
    for (const Heading candidate : shuffled_headings(random)) {
        if (route.can_head(candidate)) heading = candidate;
    }
    route.go(heading, route.room(heading));
    return {heading, pick_length(1, route.longest(), random)};
}

Finale escape_to_wall(Route& route, Random& random) {
    const int length = route.longest();
    const Heading heading = run_into_wall(route, random).heading;
    return {heading, std::min(length, route.longest())};
}

std::optional<Finale> find_bite(const Route& route, Ending ending, Random& random) {
    for (const Heading heading : shuffled_headings(random)) {
        const auto loop = route.loop_ahead(heading);
        if (!loop || !route.can_head(heading)) continue;
        if (ending == Ending::tail && *loop <= route.longest()) return Finale{heading, *loop};
        if (ending == Ending::body && *loop < route.longest()) {
            return Finale{heading, pick_length(*loop + 1, route.longest(), random)};
        }
    }
    return std::nullopt;
}

Finale steer_to(Ending wish, Route& route, Random& random) {
    if (wish == Ending::wall) return run_into_wall(route, random);
    constexpr int most_curls = 4;
    for (int curls = 0; curls < most_curls; ++curls) {
        if (const auto bite = find_bite(route, wish, random)) return *bite;
        if (curls > 0) wander(route, 2, route.size(), random);
        curl(route, random);
    }
    for (const Ending ending : {wish, Ending::tail}) {
        if (const auto bite = find_bite(route, ending, random)) return *bite;
    }
    return run_into_wall(route, random);
}

}  // namespace generator
