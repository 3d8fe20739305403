// A route allows only what an input can do, and its game ends as it was planned to.
#include "generator/route.h"

#include <gtest/gtest.h>

#include "generator/finale.h"
#include "generator/shapes.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace route_test {

using snake::Ending;
using snake::Game;

TEST(Route, RefusesMovesThatNoInputCouldMake) {
    Route route(3);
    EXPECT_FALSE(route.go(snake::Heading::down, 1));
    EXPECT_TRUE(route.go(snake::Heading::right, 9));
    EXPECT_EQ(route.head(), (snake::Cell{1, 3}));
    EXPECT_FALSE(route.go(snake::Heading::left, 1));
    EXPECT_FALSE(route.go(snake::Heading::up, 1));
    EXPECT_TRUE(route.turns().empty());

    EXPECT_TRUE(route.go(snake::Heading::down, 1));
    circle(route, 500, 2, snake::Heading::left, 2);
    EXPECT_EQ(route.turns().size(), 100U);
}

TEST(Route, TheGameEndsAsPlanned) {
    for (std::uint64_t i = 0; i < 10'000; ++i) {
        Random random(3, i);
        Route route(random.mostly_small(2, 40));
        wander(route, random.mostly_small(1, 110), route.size(), random);
        const Finale finale = steer_to(static_cast<Ending>(i % 3), route, random);
        const Game game = furnish(route, finale, static_cast<Feeding>(i / 3 % 3), random);
        ASSERT_TRUE(snake::is_valid(game)) << snake::write_game(game);
        const snake::Outcome outcome = snake::solve(game);
        ASSERT_EQ(outcome.time, route.time() + 1) << snake::write_game(game);
        ASSERT_EQ(outcome.length, finale.length);
        ASSERT_EQ(outcome.heading, finale.heading);
    }
}

}  // namespace route_test
}  // namespace generator
