// The figures that routes are made of.
#include "generator/shapes.h"

#include <algorithm>
#include <array>
#include <vector>

namespace generator {

using snake::Cell;
using snake::Heading;
using snake::Side;

namespace {

// Steps to take from `room` available: often all or all but one, since faults gather at the walls.
int pick_distance(int room, Random& random) {
    if (room <= 1 || random.one_in(3)) return room;
    return random.one_in(4) ? room - 1 : random.between(1, room);
}

int unvisited_ahead(const Route& route, Heading heading, int most) {
    int count = 0;
    most = std::min(most, route.room(heading));
    while (count < most && !route.visited(snake::ahead(route.head(), heading, count + 1))) ++count;
    return count;
}

Heading heading_between(Cell from, Cell to) {
    if (from.row == to.row) return from.column < to.column ? Heading::right : Heading::left;
    return from.row < to.row ? Heading::down : Heading::up;
}

}  // namespace

Side pick_side(Random& random) {
    return random.one_in(2) ? Side::left : Side::right;
}

Heading pick_sideways(const Route& route, Random& random) {
    const Heading heading = snake::turned(route.heading(), pick_side(random));
    return route.room(heading) > 0 ? heading : opposite(heading);
}

void face_open_board(Route& route, Random& random) {
    if (route.room(route.heading()) == 0) route.go(pick_sideways(route, random), 1);
}

void travel(Route& route, Random& random) {
    route.go(route.heading(), pick_distance(route.room(route.heading()), random));
    for (int legs = random.below(4); legs > 0; --legs) {
        const Heading heading = pick_sideways(route, random);
        route.go(heading, pick_distance(route.room(heading), random));
    }
}

void wander(Route& route, int legs, int longest_leg, Random& random) {
    route.go(route.heading(), random.between(1, longest_leg));
    for (; legs > 1; --legs) {
        Heading heading = pick_sideways(route, random);
        int distance = random.between(1, longest_leg);
        if (!random.one_in(4)) {
            if (unvisited_ahead(route, heading, 1) == 0 && route.room(opposite(heading)) > 0) {
                heading = opposite(heading);
            }
            distance = std::max(1, unvisited_ahead(route, heading, distance));
        }
        route.go(heading, distance);
    }
}

void cross_board(Route& route, int legs, Random& random) {
    const int slack = random.below(4);
    Heading heading = route.heading();
    for (; legs > 0; --legs) {
        route.go(heading, std::max(1, route.room(heading) - random.between(0, slack)));
        heading = snake::turned(route.heading(), Side::right);
        if (route.room(heading) < route.room(opposite(heading))) heading = opposite(heading);
    }
}

void circle(Route& route, int legs, int along, Heading sideways, int across) {
    const std::array headings{route.heading(), sideways, opposite(route.heading()),
                              opposite(sideways)};
    for (int leg = 0; leg < legs; ++leg) {
        if (!route.go(headings.at(leg % 4), leg % 2 == 0 ? along : across)) return;
    }
}

void spiral(Route& route, int legs, Random& random) {
    face_open_board(route, random);
    const Heading sideways = pick_sideways(route, random);
    const std::array headings{route.heading(), sideways, opposite(route.heading()),
                              opposite(sideways)};
    const bool outwards = route.room(headings[3]) > 1 && random.one_in(2);
    std::array sides{1, 1};
    if (!outwards) {
        sides[0] = pick_distance(route.room(headings[0]), random);
        sides[1] = pick_distance(route.room(headings[1]), random);
    }
    for (int leg = 0; leg < legs; ++leg) {
        int& side = sides.at(leg % 2);
        if (!route.go(headings.at(leg % 4), side)) return;
        if (outwards) {
            ++side;
        } else if (leg > 0) {  // The first side is as long as the one that faces it.
            --side;
        }
    }
}

void serpentine(Route& route, int legs, Random& random) {
    face_open_board(route, random);
    const Heading forth = route.heading();
    const Heading onward = pick_sideways(route, random);
    const int width = pick_distance(route.room(forth), random);
    const std::array headings{forth, onward, opposite(forth), onward};
    for (int leg = 0; leg < legs; ++leg) {
        if (!route.go(headings.at(leg % 4), leg % 2 == 0 ? width : 1)) return;
    }
}

void staircase(Route& route, int legs, Random& random) {
    const int longest_step = random.between(1, 2);
    std::array headings{route.heading(), pick_sideways(route, random)};
    for (int leg = 0; leg < legs; ++leg) {
        Heading& heading = headings.at(leg % 2);
        if (route.room(heading) == 0) heading = opposite(heading);
        route.go(heading, random.between(1, longest_step));
    }
}

Heading curl(Route& route, Random& random) {
    // No snake is long enough to bite itself on a larger loop.
    constexpr int half_loop = longest_snake / 2;
    if (route.time() == 0) route.go(route.heading(), 1);
    const Heading back = opposite(route.heading());
    const Heading out = pick_sideways(route, random);
    const int along =
        random.mostly_small(1, std::min({route.straight_run(), route.longest(), half_loop - 1}));
    const int across = random.mostly_small(1, std::min(route.room(out), half_loop - along));
    if (route.go(out, across) && route.go(back, along)) route.go(opposite(out), across - 1);
    return opposite(out);
}

void cover_square(Route& route, int side, Random& random) {
    // Along the top, then down and up the columns from the right. On an even side, that is a loop.
    std::vector<Cell> path;
    path.reserve(static_cast<std::size_t>(side) * side);
    for (int column = 1; column <= side; ++column) path.push_back({1, column});
    for (int column = side; column >= 1; --column) {
        const bool downwards = (side - column) % 2 == 0;
        for (int i = 2; i <= side; ++i) path.push_back({downwards ? i : side + 2 - i, column});
    }
    // Joining the end to a neighbour and reversing what lay between gives another such path.
    // The first move is fixed by the rules, so the start is never that neighbour.
    for (int changes = random.mostly_small(0, 4 * side); changes > 0; --changes) {
        const Cell neighbour = snake::ahead(path.back(), static_cast<Heading>(random.below(4)));
        const auto joint = std::find(path.begin() + 1, path.end(), neighbour);
        if (joint != path.end()) std::reverse(joint + 1, path.end());
    }
    for (std::size_t i = 1; i < path.size(); ++i) {
        if (!route.go(heading_between(path[i - 1], path[i]), 1)) return;
    }
}

}  // namespace generator
