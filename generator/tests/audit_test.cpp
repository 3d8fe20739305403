// Duplicates, bounds and strength of a set of games.
#include "generator/audit.h"

#include <gmock/gmock.h>

#include "reference/read.h"

namespace generator {
namespace audit_test {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

SolvedGame solved(const snake::Game& game) {
    return {"", game, snake::solve(game)};
}

SolvedGame solved(std::string_view text) {
    return solved(snake::read_game(text).game.value());
}

SolvedGame longest_game() {
    snake::Game game{.size = 100};
    for (int i = 1; i <= 100; ++i) game.turns.push_back({99 * i, snake::Side::right});
    return solved(game);
}

constexpr const char* shortest = "2 0 1 10000 D";
constexpr const char* tail_bite = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D";

TEST(Audit, DuplicatesPointToTheFirstOfTheirKind) {
    EXPECT_THAT(find_duplicates({solved("5 2 1 2 3 4 1 7 D"), solved("6 2 1 2 3 4 1 7 D"),
                                 solved("5 2 1 2 3 4 1 7 L"), solved("5 2 3 4 1 2 1 7 D"),
                                 solved("5 2 1 2 4 3 1 7 D"), solved("5 2 1 2 3 4 1 7 D")}),
                ElementsAre(Duplicate{3, 0, true}, Duplicate{5, 0, false}));
}

TEST(Audit, NamesEachBoundThatNoGameReaches) {
    EXPECT_THAT(bounds_not_reached({}), testing::SizeIs(19));
    EXPECT_THAT(bounds_not_reached({solved(shortest), longest_game(), solved(tail_bite)}),
                ElementsAre("K = 100", "apple row = 100", "apple column = 100",
                            "final length = 101", "a body ending"));
    const auto missing = bounds_not_reached({solved("100 1 100 1 1 5 D")});
    EXPECT_THAT(missing, testing::IsSupersetOf({"apple row = 1", "apple column = 100"}));
    EXPECT_THAT(missing, Not(Contains("apple row = 100")));
    EXPECT_THAT(missing, Not(Contains("apple column = 1")));
}

TEST(Audit, ApplesThatAreNotEatenDoNotReachTheLongestSnake) {
    snake::Game game{.size = 100, .apples = {{2, 100}}, .turns = {{99, snake::Side::right}}};
    for (int column = 2; column <= 100; ++column) game.apples.push_back({1, column});
    EXPECT_THAT(bounds_not_reached({solved(game)}), Not(Contains("final length = 101")));
    game.turns[0].side = snake::Side::left;
    EXPECT_THAT(bounds_not_reached({solved(game)}), Contains("final length = 101"));
}

TEST(Audit, ASetCatchesWhatAnyOfItsGamesCatches) {
    const auto games = cheapest_first({longest_game(), solved(tail_bite), solved(shortest)});
    ASSERT_EQ(games.size(), 3U);
    EXPECT_EQ(games.front().outcome.time, 2);
    EXPECT_EQ(games.back().outcome.time, 10000);
    std::size_t caught = 0;
    for (const Fault& fault : fault_catalogue()) {
        bool expected = false;
        for (const SolvedGame& each : games) {
            expected = expected || answer_with(fault, each.game).value_or(0) != each.outcome.time;
        }
        EXPECT_EQ(is_caught(fault, games), expected) << fault.name;
        EXPECT_FALSE(is_caught(fault, {})) << fault.name;
        caught += expected ? 1 : 0;
    }
    EXPECT_GT(caught, 0U);
    EXPECT_LT(caught, fault_catalogue().size());
}

}  // namespace audit_test
}  // namespace generator
