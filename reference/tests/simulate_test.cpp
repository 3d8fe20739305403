// The rules, on games small enough to follow on paper.
#include "reference/simulate.h"

#include <gtest/gtest.h>

#include <string>
#include <tuple>

#include "reference/read.h"

namespace snake {
namespace simulate_test {

Game game_from(const std::string& text) {
    return read_game(text).game.value();
}

TEST(Solve, Samples) {
    EXPECT_EQ(solve(game_from("6 3 3 4 2 5 5 3 3 3 D 15 L 17 D")),
              (Outcome{9, Ending::wall, Heading::down, {7, 4}, 2}));
    EXPECT_EQ(solve(game_from("10 4 1 2 1 3 1 4 1 5 4 8 D 10 D 11 D 13 L")),
              (Outcome{21, Ending::wall, Heading::left, {1, 0}, 5}));
    EXPECT_EQ(solve(game_from("10 5 1 5 1 3 1 2 1 6 1 7 4 8 D 10 D 11 D 13 L")),
              (Outcome{13, Ending::tail, Heading::up, {1, 8}, 6}));
}

TEST(Solve, TheStartCellIsPartOfTheSnake) {
    EXPECT_EQ(solve(game_from("2 3 2 1 1 2 2 2 3 1 D 2 D 3 D")),
              (Outcome{4, Ending::tail, Heading::up, {1, 1}, 4}));
}

TEST(Solve, TellsTheBodyFromTheTail) {
    EXPECT_EQ(solve(game_from("3 4 1 2 1 3 2 3 2 2 3 2 D 3 D 4 D")),
              (Outcome{5, Ending::body, Heading::up, {1, 2}, 5}));
}

TEST(Solve, AnAppleIsEatenOnce) {
    EXPECT_EQ(solve(game_from("2 2 2 2 2 1 6 1 D 2 D 3 D 4 D 5 D 6 D")),
              (Outcome{8, Ending::wall, Heading::left, {2, 0}, 3}));
}

TEST(Solve, ShortestAndLongestGames) {
    EXPECT_EQ(solve(game_from("2 0 1 10000 L")).time, 2);
    Game laps{100};
    for (int i = 1; i <= 100; ++i) laps.turns.push_back({99 * i, Side::right});
    EXPECT_EQ(solve(laps).time, 10000);
}

TEST(Play, RecordsEverySecond) {
    const Playback playback = play(game_from("2 1 1 2 2 1 D 3 L"));
    ASSERT_EQ(playback.steps.size(), 3U);
    const auto fields = [&](int time) {
        const Step& s = playback.steps.at(time - 1);
        return std::tuple(s.time, s.head, s.heading, s.ate, s.vacated, s.turn, s.length, s.tail);
    };
    using Fields = decltype(fields(1));
    EXPECT_EQ(fields(1), Fields(1, {1, 2}, Heading::right, true, {}, Side::right, 2, {1, 1}));
    EXPECT_EQ(fields(2), Fields(2, {2, 2}, Heading::down, false, Cell{1, 1}, {}, 2, {1, 2}));
    EXPECT_EQ(fields(3), Fields(3, {3, 2}, Heading::down, false, {}, {}, 2, {1, 2}));

    EXPECT_EQ(snake_at(playback, 0), (std::vector<Cell>{{1, 1}}));
    EXPECT_EQ(snake_at(playback, 1), (std::vector<Cell>{{1, 2}, {1, 1}}));
    EXPECT_EQ(snake_at(playback, 3), (std::vector<Cell>{{2, 2}, {1, 2}}));
}

TEST(Names, MatchTheEnumerators) {
    EXPECT_EQ(name_of(Ending::wall), "wall");
    EXPECT_EQ(name_of(Ending::body), "body");
    EXPECT_EQ(name_of(Ending::tail), "tail");
    EXPECT_EQ(name_of(Heading::right), "right");
    EXPECT_EQ(name_of(Heading::down), "down");
    EXPECT_EQ(name_of(Heading::left), "left");
    EXPECT_EQ(name_of(Heading::up), "up");
}

}  // namespace simulate_test
}  // namespace snake
