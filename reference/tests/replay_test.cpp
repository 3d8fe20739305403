// Games as text, and the data and escaping of the page. The browser tests are in cli/tests.
#include <gmock/gmock.h>

#include <algorithm>
#include <limits>
#include <regex>
#include <sstream>

#include "reference/replay/picture.h"
#include "reference/simulate.h"

namespace snake {
namespace replay_test {

using testing::HasSubstr;
using testing::Not;

// Eats three apples, and runs into its tail in second 5.
const Game bite{
    3, {{1, 2}, {1, 3}, {2, 3}, {3, 1}}, {{2, Side::right}, {3, Side::right}, {4, Side::right}}};

// Round the edge of the largest board, with a full-length snake, until second 10000.
Game longest_game() {
    Game game{.size = 100};
    for (int i = 2; i <= 100; ++i) game.apples.push_back({1, i});
    for (int i = 1; i <= 100; ++i) game.turns.push_back({99 * i, Side::right});
    return game;
}

std::vector<std::string> lines_in(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

TEST(Picture, ShowsTheFatalMoveWhenTheSolutionPlaysOn) {
    EXPECT_EQ(draw_deciding_second(bite, 6, {}),
              "In second 5 the snake moves up into its own tail at row 1, column 2, which has\n"
              "not moved yet. The game is over, but the solution plays on to second 6.\n"
              "\n"
              "        1  2  3\n"
              "     #  #  #  #  #\n"
              "  1  #  .  X  v  #\n"
              "  2  #  . [^] <  #\n"
              "  3  #  *  .  .  #\n"
              "     #  #  #  #  #\n"
              "\n"
              "[^] head   >v<^ body   * apple   # wall   X fatal cell\n");
}

TEST(Picture, ShowsTheHarmlessMoveWhenTheSolutionStopsEarly) {
    EXPECT_EQ(draw_deciding_second(bite, 3, {}),
              "In second 3 the snake moves down to row 2, column 3, eats an apple and turns\n"
              "right. The solution ends the game here, but the snake is still alive: it hits\n"
              "its own tail in second 5.\n"
              "\n"
              "        1  2  3\n"
              "     #  #  #  #  #\n"
              "  1  #  t  > [v] #\n"
              "  2  #  .  . (*) #\n"
              "  3  #  *  .  .  #\n"
              "     #  #  #  #  #\n"
              "\n"
              "[v] head   >v<^ body   t tail   * apple   # wall   ( ) next cell\n");
}

TEST(Picture, ShowsTheEndingForARightOrSenselessAnswer) {
    EXPECT_EQ(draw_deciding_second(bite, 5, {}), draw_deciding_second(bite, std::nullopt, {}));
    for (const int claimed : {0, -1, std::numeric_limits<int>::min()}) {
        EXPECT_THAT(
            draw_deciding_second(bite, claimed, {.columns = 80}),
            testing::AllOf(HasSubstr("In second 5"), HasSubstr("before"), HasSubstr(" X ")));
    }
}

TEST(Picture, FitsTheScreenAndKeepsTheActionInView) {
    const Game game = longest_game();
    for (const int columns : {20, 40, 80, 300}) {
        for (const int claimed : {1, 98, 99, 100, 199, 250, 298, 9999, 10000}) {
            const std::string picture = draw_deciding_second(game, claimed, {.columns = columns});
            const std::vector<std::string> lines = lines_in(picture);
            // A row of the grid starts with its number, where the key does not.
            const auto in_grid = [&](const char* glyph) {
                const std::regex row(std::string("^[ 0-9]{3} .*") + glyph);
                return std::ranges::any_of(lines,
                                           [&](auto& line) { return regex_search(line, row); });
            };
            EXPECT_TRUE(in_grid(R"(\[.\])")) << picture;
            EXPECT_TRUE(in_grid(claimed == 10000 ? "X" : R"(\(.\))")) << picture;
            EXPECT_LE(lines.size(), 35U);
            for (const std::string& line : lines) EXPECT_LE(std::ssize(line), columns) << picture;
        }
    }
}

TEST(Picture, ColourAddsNothingButCodes) {
    const std::string coloured = trace(bite, {.colour = true});
    EXPECT_THAT(coloured, HasSubstr("\x1b["));
    const std::string stripped = regex_replace(coloured, std::regex("\x1b\\[[0-9;]*m"), "");
    EXPECT_EQ(regex_replace(stripped, std::regex(" +\n"), "\n"), trace(bite, {}));
}

TEST(Trace, HasALineForEachSecondAndTheBoardsOfASmallGame) {
    const std::string text = trace(bite, {});
    EXPECT_THAT(text,
                testing::StartsWith("second  row  col  heading  length  event\n"
                                    "     0    1    1  right         1  starts\n"
                                    "     1    1    2  right         2  eats\n"
                                    "     2    1    3  right         3  eats, turns right (D)\n"
                                    "     3    2    3  down          4  eats, turns right (D)\n"
                                    "     4    2    2  left          4  turns right (D)\n"
                                    "     5    1    2  up            4  hits its own tail\n"));
    EXPECT_THAT(text, HasSubstr("\n[>] *  *     t [>] *     t  > [v]    t  >  v     .  t  v\n"));
}

TEST(Trace, OfTheLongestGameHasOneBoard) {
    const std::vector<std::string> lines = lines_in(trace(longest_game(), {}));
    EXPECT_EQ(lines.at(10001), " 10000    1  101  right       100  hits the wall");
    EXPECT_LT(lines.size(), 10030U);
}

TEST(ReplayData, RecordsTheReferencesSteps) {
    Game game = bite;
    game.turns.push_back({5, Side::left});
    game.turns.push_back({9, Side::left});
    EXPECT_EQ(replay_data(game),
              R"({"size":3,"start":[1,1],"apples":[[1,2,1],[1,3,2],[2,3,3],[3,1,0]],)"
              R"("turns":[[2,"D",1],[3,"D",1],[4,"D",1],[5,"L",0],[9,"L",0]],)"
              R"("legs":[["right",2],["down",1],["left",1],["up",1]],)"
              R"("lengths":[[1,2],[2,3],[3,4]],"ending":"tail"})");
    EXPECT_LT(replay_data(longest_game()).size(), 5000U);
}

TEST(ReplayPage, IsPlainAsciiWhateverTheTexts) {
    const std::string text = "</script><b>\xff\x1b<!-- replays -->";
    const std::string page = replay_page({{text, bite, 6, {text}}});
    EXPECT_THAT(page, Not(HasSubstr("<b>")));
    EXPECT_THAT(page, Not(HasSubstr("<!-- replays")));
    EXPECT_TRUE(
        std::ranges::all_of(page, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

}  // namespace replay_test
}  // namespace snake
