#include <gtest/gtest.h>

#include "generator/strategies.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace stress_games_test {

TEST(StressGames, AreValidMostlySmallAndSometimesHeavy) {
    int small = 0;
    int heavy = 0;
    int same_for_another_seed = 0;
    for (std::uint64_t index = 0; index < 2000; ++index) {
        const snake::Game game = stress_game(1, index);
        ASSERT_TRUE(snake::is_valid(game)) << index;
        ASSERT_EQ(game, stress_game(1, index));
        small += game.size <= 10 ? 1 : 0;
        heavy += snake::solve(game).time > 9000 ? 1 : 0;
        same_for_another_seed += game == stress_game(2, index) ? 1 : 0;
    }
    EXPECT_GT(small, 1000);
    EXPECT_GT(heavy, 10);
    EXPECT_LT(same_for_another_seed, 10);
}

}  // namespace stress_games_test
}  // namespace generator
