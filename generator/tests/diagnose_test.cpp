// A known bug gets its name, and anything else gets none.
#include "generator/diagnose.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "generator/suite.h"
#include "generator/tests/fault_named.h"
#include "generator/tests/students.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace diagnose_test {

using snake::Game;
using students::Bugs;
using students::grid_and_deque;
using students::leg_by_leg;
using students::timestamps;
using testing::IsEmpty;
using enum students::Bug;

using Program = std::function<std::optional<int>(const Game&)>;
using Style = std::optional<int> (*)(const Game&, const Bugs&);
using Names = std::vector<std::string>;

Program written(Style style, const Bugs& bugs) {
    return [=](const Game& game) { return style(game, bugs); };
}

Program modelled(const Fault& fault) {
    return [&fault](const Game& game) { return answer_with(fault, game); };
}

std::optional<Game> first_failure(const Program& program) {
    static const std::vector<SuiteCase> suite = make_suite(1);
    for (const SuiteCase& one : suite) {
        if (program(one.game) != snake::solve(one.game).time) return one.game;
    }
    return std::nullopt;
}

constexpr std::size_t no_limit = 1000;

struct Session {
    Names names;
    std::vector<Game> asked;
};

// The program has time for `most_runs` games.
Session examine(const Program& program, std::size_t most_runs = no_limit,
                std::span<const Fault> known = fault_catalogue()) {
    Session session;
    const std::vector<Game> failing{first_failure(program).value()};
    const auto ask = [&](std::span<const Game> games) {
        std::vector<std::optional<int>> answers;
        for (const Game& game : games) {
            if (session.asked.size() == most_runs) break;
            EXPECT_TRUE(snake::is_valid(game));
            session.asked.push_back(game);
            answers.push_back(program(game));
        }
        return answers;
    };
    const Diagnosis diagnosis = diagnose(failing, ask, known);
    EXPECT_EQ(diagnosis.games_compared, std::ssize(session.asked));
    for (const Fault* fault : diagnosis.likely) session.names.push_back(fault->name);
    return session;
}

std::string first_name(const Program& program) {
    const Names names = examine(program).names;
    return names.empty() ? "(none)" : names.front();
}

TEST(Diagnose, TheStudentsAreRightWithoutABug) {
    for (const Style style : {grid_and_deque, timestamps, leg_by_leg}) {
        EXPECT_FALSE(first_failure(written(style, {})));
    }
}

TEST(Diagnose, NamesTheBugsOfStudents) {
    const std::vector<std::tuple<Style, students::Bug, std::string>> cases{
        {grid_and_deque, start_unmarked, "start-cell-unmarked"},
        {grid_and_deque, tail_first, "tail-cell-free"},
        {grid_and_deque, apple_leaves_hole, "apple-leaves-hole"},
        {grid_and_deque, tail_follows_head_heading, "tail-copies-heading"},
        {grid_and_deque, index_past_last_turn, "index-past-last-turn"},
        {grid_and_deque, garbage_after_last_turn, "garbage-turn-left-49"},
        {grid_and_deque, needs_an_eaten_apple, "crash-no-apple-eaten"},
        {grid_and_deque, zero_based_apples, "apples-zero-based"},
        {grid_and_deque, negative_remainder_throws, "negative-heading"},
        {grid_and_deque, board_of_100_rows, "board-array-short-row-100"},
        {timestamps, age_off_by_one, "tail-cell-free"},
        {timestamps, apple_stays, "apple-stays"},
        {timestamps, swapped_apple_fields, "apples-transposed"},
        {timestamps, turn_array_of_10000, "turn-array-short"},
        {timestamps, negative_remainder_stands_still, "negative-heading-ends-game-heading-right"},
        {timestamps, loop_below_area, "stops-at-area"},
        {timestamps, loop_to_area, "stops-at-area-plus-1"},
        {timestamps, loop_to_area_prints_inside, "stops-at-area-silently"},
        {leg_by_leg, relative_times, "turn-times-relative"},
        {leg_by_leg, apple_stays, "apple-stays"},
        {leg_by_leg, wrong_turn_entry, "turn-table-left-l-gives-up"},
        {leg_by_leg, no_last_run, "stops-at-last-turn"},
        {leg_by_leg, no_last_run_prints_inside, "index-past-last-turn-at-once"},
        {leg_by_leg, last_run_to_area, "last-run-stops-at-area"},
        {leg_by_leg, last_run_dies_on_apple, "apple-ends-game-after-last-turn"},
        {leg_by_leg, last_run_never_grows, "apple-ignored-after-last-turn"},
    };
    for (const auto& [style, bug, name] : cases) EXPECT_EQ(first_name(written(style, {bug})), name);
}

TEST(Diagnose, NamesNothingForABugOutsideTheCatalogue) {
    const std::vector<std::pair<Style, students::Bug>> cases{
        {leg_by_leg, every_third_apple_lost},
        {timestamps, diagonal_apples_lost},
        {leg_by_leg, second_left_turn_in_a_row_lost},
        {timestamps, seventh_turn_lost},
        {leg_by_leg, odd_boards_one_wider},
        {grid_and_deque, tail_free_at_lengths_4_and_8},
        {grid_and_deque, bites_missed_in_even_rows},
        {timestamps, length_stops_at_20},
        {leg_by_leg, answer_short_on_even_boards},
        {timestamps, crashes_on_three_apples},
    };
    for (const auto& [style, bug] : cases) {
        EXPECT_THAT(examine(written(style, {bug})).names, IsEmpty()) << static_cast<int>(bug);
    }
}

TEST(Diagnose, NamesNothingForTwoBugsAtOnce) {
    const std::vector bugs{start_unmarked,       tail_first,          apple_leaves_hole,
                           swapped_apple_fields, wrong_turn_entry,    index_past_last_turn,
                           turn_array_of_10000,  needs_an_eaten_apple};
    for (std::size_t first = 0; first < bugs.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            // The start cell is the tail for as long as it is unmarked, so these two act as one.
            if (bugs[first] == tail_first && bugs[second] == start_unmarked) continue;
            const Program program = written(grid_and_deque, {bugs[first], bugs[second]});
            EXPECT_THAT(examine(program).names, IsEmpty()) << first << " and " << second;
        }
    }
}

TEST(Diagnose, GivesUpQuicklyOnAProgramThatDoesNotPlay) {
    const std::vector<Program> programs{
        [](const Game&) { return std::optional<int>(); }, [](const Game&) { return 0; },
        [](const Game&) { return 9; }, [](const Game&) { return 2; }};
    for (const Program& program : programs) {
        const Session session = examine(program);
        EXPECT_THAT(session.names, IsEmpty());
        EXPECT_LE(session.asked.size(), 10U);
    }
}

TEST(Diagnose, NamesNothingForAProgramThatIsOnlySlow) {
    for (const int too_long : {400, 1000, 3000, 5000, 10000}) {
        const Program slow = [too_long](const Game& game) {
            const int time = snake::solve(game).time;
            return time < too_long ? std::optional(time) : std::nullopt;
        };
        const Session session = examine(slow);
        EXPECT_THAT(session.names, IsEmpty()) << too_long;
        EXPECT_EQ(std::ranges::count_if(session.asked, std::not_fn(slow)), 1) << too_long;
    }
}

TEST(Diagnose, NamesNothingIfTheFailureDoesNotRecur) {
    const std::vector<Game> failing{{3, {}, {{1, snake::Side::right}}}};
    const Diagnosis diagnosis =
        diagnose(failing, [](std::span<const Game>) { return std::vector<std::optional<int>>{4}; });
    EXPECT_THAT(diagnosis.likely, IsEmpty());
    EXPECT_EQ(diagnosis.games_compared, 1);
}

TEST(Diagnose, NamesAFaultWhenTimeRunsOutOnlyIfLittleWasLeftToAsk) {
    const Program program = written(grid_and_deque, {start_unmarked});
    const Session full = examine(program);
    for (const std::size_t runs : {0, 1, 5, 12}) {
        EXPECT_THAT(examine(program, runs).names, IsEmpty()) << runs;
    }
    EXPECT_EQ(examine(program, full.asked.size() - 3).names, full.names);
}

TEST(Diagnose, AsksTheSameGamesEveryTimeAndNoneTwice) {
    const Program program = written(leg_by_leg, {relative_times});
    const std::vector<Game> asked = examine(program).asked;
    EXPECT_EQ(examine(program).asked, asked);
    EXPECT_LE(asked.size(), 100U);
    for (const Game& game : asked) EXPECT_EQ(std::ranges::count(asked, game), 1);
}

TEST(Diagnose, SeldomMakesASolutionHang) {
    for (const auto* name : {"wall-wraps", "wall-wraps-top", "last-turn-forever"}) {
        const Fault& fault = fault_named(name);
        const Session session = examine(modelled(fault));
        const auto hangs = [&](const Game& game) { return hangs_with(fault, game); };
        EXPECT_THAT(session.names, testing::ElementsAre(name));
        EXPECT_LE(std::ranges::count_if(session.asked, hangs), 3) << name;
    }
}

struct Score {
    int right = 0;
    int right_family = 0;
    int none = 0;
    int wrong = 0;
};

// Diagnoses every `stride`th fault of the catalogue, with or without its family among the known.
Score score_catalogue(std::size_t stride, bool family_known) {
    Score score;
    for (std::size_t index = 0; index < fault_catalogue().size(); index += stride) {
        const Fault& fault = fault_catalogue()[index];
        std::vector<Fault> known = fault_catalogue();
        if (!family_known) {
            std::erase_if(known, [&](const Fault& other) { return other.family == fault.family; });
        }
        const Names names = examine(modelled(fault), no_limit, known).names;
        if (names.empty()) {
            ++score.none;
        } else if (names.front() == fault.name) {
            ++score.right;
        } else {
            ++(fault_named(names.front()).family == fault.family ? score.right_family
                                                                 : score.wrong);
            fmt::print("{} is taken for {}\n", fault.name, names.front());
        }
    }
    fmt::print("{} right, {} of the right family, {} unnamed, {} wrong\n", score.right,
               score.right_family, score.none, score.wrong);
    return score;
}

TEST(Diagnose, KnowsASampleOfTheCatalogue) {
    const Score score = score_catalogue(30, true);
    EXPECT_EQ(score.wrong, 0);
    EXPECT_GE(score.right, 15);
}

// These two take about half a minute, and give the figures in the documentation.
TEST(Diagnose, DISABLED_KnowsTheWholeCatalogue) {
    const Score score = score_catalogue(1, true);
    EXPECT_EQ(score.wrong, 0);
    EXPECT_GE(score.right, 50 * (score.right_family + score.none));
}

TEST(Diagnose, DISABLED_SeldomNamesAFaultOfAnUnknownFamily) {
    const Score score = score_catalogue(1, false);
    EXPECT_GE(score.none, 25 * score.wrong);
}

}  // namespace diagnose_test
}  // namespace generator
