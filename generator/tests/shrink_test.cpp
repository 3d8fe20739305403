// The shrinker against exhaustive search, against faults that need big games, and on its promises.
#include "generator/shrink.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <string>

#include "generator/shrink/gate.h"
#include "generator/strategies.h"
#include "generator/suite/staged.h"
#include "generator/tests/fault_named.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace shrink_test {

using shrinking::Games;
using shrinking::is_simpler;
using shrinking::lines_of;
using snake::Game;
using Fails = std::function<bool(const Game&)>;

// `/` is a line break.
std::string text_of(const Game& game) {
    std::string text = snake::write_game(game);
    text.pop_back();
    std::ranges::replace(text, '\n', '/');
    return text;
}

// It knows no faults, so the generic passes are on their own.
Subject subject_of(const Fails& fails, std::optional<int> printed = std::nullopt) {
    const auto first_failure = [=](std::span<const Game> games) -> std::optional<std::size_t> {
        EXPECT_TRUE(std::ranges::all_of(games, snake::is_valid));
        const auto found = std::ranges::find_if(games, fails);
        if (found == games.end()) return std::nullopt;
        return found - games.begin();
    };
    return {.first_failure = first_failure, .printed = printed, .known_faults = {}};
}

// As on the first game: with a wrong number, or with none.
Fails fails_as_on(const Game& first, const Fault& fault) {
    return [&fault, prints = answer_with(fault, first).has_value()](const Game& game) {
        const std::optional<int> answer = answer_with(fault, game);
        return answer.has_value() == prints && answer != snake::solve(game).time;
    };
}

Subject subject_of(const Fault& fault, const Game& first) {
    return subject_of(fails_as_on(first, fault), answer_with(fault, first));
}

// The first few games of the mix, on boards of 20 to 100, that show the fault.
Games large_witnesses(const Fault& fault, std::size_t count) {
    static const Games pool = [] {
        Games games;
        for (int number = 0; number < 3000; ++number) {
            Random random(7, static_cast<std::uint64_t>(number));
            const int size = number % 2 == 0 ? 20 + number % 70 : 100;
            games.push_back(generate(*find_strategy(default_strategy), random, size));
        }
        return games;
    }();
    Games found;
    for (auto game = pool.begin(); game != pool.end() && found.size() < count; ++game) {
        if (answer_with(fault, *game) != snake::solve(*game).time) found.push_back(*game);
    }
    return found;
}

void add_every_apple_set(Game& game, int first_cell, int most_lines, Games& games) {
    games.push_back(game);
    if (lines_of(game) >= most_lines) return;
    for (int cell = first_cell; cell < game.size * game.size; ++cell) {
        game.apples.push_back({cell / game.size + 1, cell % game.size + 1});
        add_every_apple_set(game, cell + 1, most_lines, games);
        game.apples.pop_back();
    }
}

// Up to the first turn that comes too late to be made.
void add_every_turn_list(Game& game, int most_lines, Games& games) {
    const bool has_turns = !game.turns.empty();
    if (has_turns) add_every_apple_set(game, 1, most_lines, games);
    const int last = has_turns ? game.turns.back().time : 0;
    const int end = has_turns ? snake::solve(game).time : game.size;
    if (lines_of(game) >= most_lines || last >= end) return;
    for (int time = last + 1; time <= end + 1; ++time) {
        for (const snake::Side side : {snake::Side::right, snake::Side::left}) {
            game.turns.push_back({time, side});
            add_every_turn_list(game, most_lines, games);
            game.turns.pop_back();
        }
    }
}

// Shortest first. The limits are on the lines, for boards of 2, 3 and so on.
Games every_game(std::initializer_list<int> limits) {
    Games games;
    Game game{.size = 2};
    for (const int most_lines : limits) {
        add_every_turn_list(game, most_lines, games);
        ++game.size;
    }
    std::ranges::stable_sort(games, {}, lines_of);
    return games;
}

struct Survey {
    int runs = 0;
    int at_minimum = 0;
    int within_one = 0;
    std::string misses;
    std::vector<int> tries;  // Sorted.
};

// Of every `stride`-th fault, if one of `small` shows it.
Survey survey(const Games& small, std::size_t stride, std::size_t starts) {
    Survey result;
    for (std::size_t index = 0; index < fault_catalogue().size(); index += stride) {
        const Fault& fault = fault_catalogue()[index];
        for (const Game& start : large_witnesses(fault, starts)) {
            const Fails fails = fails_as_on(start, fault);
            const auto least = std::ranges::find_if(small, fails);
            if (least == small.end()) break;
            const Shrunk shrunk = shrink(start, subject_of(fault, start));
            EXPECT_TRUE(fails(shrunk.game)) << fault.name;
            ++result.runs;
            result.at_minimum += lines_of(shrunk.game) <= lines_of(*least) ? 1 : 0;
            result.within_one += lines_of(shrunk.game) <= lines_of(*least) + 1 ? 1 : 0;
            result.tries.push_back(shrunk.tries);
            if (lines_of(shrunk.game) <= lines_of(*least)) continue;
            result.misses +=
                fmt::format("{}: {}, not {}\n", fault.name, text_of(shrunk.game), text_of(*least));
        }
    }
    std::ranges::sort(result.tries);
    return result;
}

TEST(Shrink, ComesWithinOneLineOfExhaustiveSearch) {
    const Survey result = survey(every_game({7, 6, 3}), 11, 1);
    ASSERT_GE(result.runs, 20);
    EXPECT_EQ(result.within_one, result.runs) << result.misses;
    EXPECT_GE(result.at_minimum * 10, result.runs * 9) << result.misses;
    EXPECT_LE(result.tries[result.runs * 9 / 10], 300);
}

// Gives the figures in docs/snake.md, and takes half a minute.
TEST(Shrink, DISABLED_Survey) {
    const Survey result = survey(every_game({8, 7, 5, 4}), 1, 2);
    fmt::print("{}", result.misses);
    fmt::print("{} runs, {} at the minimum, {} within one line; tries {}, {}, {}\n", result.runs,
               result.at_minimum, result.within_one, result.tries.at(result.runs / 2),
               result.tries.at(result.runs * 9 / 10), result.tries.back());
    EXPECT_GE(result.within_one * 100, result.runs * 99);
}

void expect_lines_at_most(std::string_view name, int lines, std::size_t starts) {
    const Fault& fault = fault_named(name);
    const Games witnesses = large_witnesses(fault, starts);
    EXPECT_FALSE(witnesses.empty()) << name;
    const auto is_wrong = [&](const Game& game) {
        return answer_with(fault, game) != snake::solve(game).time;
    };
    for (const Game& start : witnesses) {
        const Game shrunk = shrink(start, subject_of(is_wrong, answer_with(fault, start))).game;
        EXPECT_LE(lines_of(shrunk), lines) << name << ": " << text_of(shrunk);
    }
}

TEST(Shrink, MatchesTheKnownInputsForFaultsOfPublicSolutions) {
    const std::pair<std::string_view, int> known[]{{"start-cell-unmarked", 6},
                                                   {"garbage-turn", 5},
                                                   {"last-run-stops-at-area", 3},
                                                   {"apple-ends-game-after-last-turn", 3},
                                                   {"apple-takes-no-time-after-last-turn", 3},
                                                   {"turn-table-up-d-gives-left", 4},
                                                   {"tail-turns-late", 3},
                                                   {"turn-array-short", 1},
                                                   {"apple-stays", 8},
                                                   {"apple-leaves-hole", 6},
                                                   {"crash-no-apple-eaten", 2}};
    for (const auto& [name, lines] : known) expect_lines_at_most(name, lines, 3);
}

TEST(Shrink, CopesWithAFaultInTheOrderOfTheApples) {
    expect_lines_at_most("apples-in-list-order", 6, 2);
}

// The minimum is 6. Edits that move the apples leave two of these games at 42.
TEST(Shrink, CopesWithAFaultThatTiesTwoCellsTogether) {
    expect_lines_at_most("apple-key-ambiguous", 10, 8);
}

// A bite takes three turns, and a turn buys at most 99 seconds.
TEST(Shrink, ReachesTheMinimumWhereTheGameMustBeBig) {
    expect_lines_at_most("bite-missed-from-length-64", 63 + 3, 1);
    expect_lines_at_most("no-answer-length-101", 100 + 1, 1);
    expect_lines_at_most("stops-early-1000", 10, 1);
    expect_lines_at_most("board-array-short-row-100", 1, 1);
}

TEST(Shrink, FindsTheSimplestInputAndNotOnlyTheShortest) {
    const auto simplest = [](std::string_view name) {
        const Game start = large_witnesses(fault_named(name), 1).at(0);
        return text_of(shrink(start, subject_of(fault_named(name), start)).game);
    };
    EXPECT_EQ(simplest("start-cell-unmarked"), "2/3/1 2/2 1/2 2/3/1 D/2 D/3 D");
    EXPECT_EQ(simplest("turn-array-short"), "2/0/1/10000 D");
    EXPECT_EQ(simplest("board-array-short-row-100"), "100/0/1/1 D");
}

TEST(Shrink, TakesASlowSolutionMostOfTheWayInAFewFailingTries) {
    int failures = 0;
    Subject subject = subject_of([&](const Game& game) {
        const bool slow = snake::solve(game).time > 3000;
        failures += slow ? 1 : 0;
        return slow;
    });
    subject.out_of_time = [&] { return failures >= 4; };
    const Shrunk shrunk = shrink(heaviest_game(), subject);
    EXPECT_TRUE(shrunk.cut_short);
    EXPECT_LE(lines_of(shrunk.game), 50);
}

TEST(Shrink, AKnownFaultSavesTriesOnTheWay) {
    const Fault& fault = fault_named("bite-missed-from-length-64");
    const Game start = large_witnesses(fault, 1).at(0);
    int batches = 0;
    Subject subject = subject_of(fault, start);
    subject.known_faults = fault_catalogue();
    subject.first_failure = [&, run = subject.first_failure](std::span<const Game> games) {
        ++batches;
        return run(games);
    };
    subject.out_of_time = [&] { return batches >= 7; };
    EXPECT_EQ(lines_of(shrink(start, subject).game), 63 + 3);
}

TEST(Shrink, TriesNothingOnceTimeIsUp) {
    Subject subject = subject_of([](const Game&) { return true; });
    subject.out_of_time = [] { return true; };
    const Shrunk shrunk = shrink(heaviest_game(), subject);
    EXPECT_EQ(shrunk.game, heaviest_game());
    EXPECT_EQ(shrunk.tries, 0);
    EXPECT_TRUE(shrunk.cut_short);
}

// A failure that depends on nothing in the game takes the edits through odd shapes.
TEST(Shrink, TriesEachGameOnceAndOnlySimplerOnesAndRepeatsItself) {
    for (const Game& start : large_witnesses(fault_named("answer-one-over"), 5)) {
        std::set<std::string> tried;
        Game best = start;
        const auto fails = [&](const Game& game) {
            return lines_of(game) * 3 > lines_of(start) && Random(0, text_of(game)).one_in(9);
        };
        const auto watched = [&](const Game& game) {
            EXPECT_TRUE(tried.insert(text_of(game)).second);
            EXPECT_TRUE(is_simpler(game, best));
            if (fails(game)) best = game;
            return fails(game);
        };
        const Shrunk shrunk = shrink(start, subject_of(watched));
        EXPECT_EQ(shrunk.game, best);
        EXPECT_EQ(shrunk.tries, std::ssize(tried));
        EXPECT_FALSE(shrunk.cut_short);
        EXPECT_EQ(shrink(start, subject_of(fails)).game, best);
    }
}

TEST(Shrink, KeepsAGameWhenNoOtherFails) {
    const Shrunk shrunk = shrink(heaviest_game(), subject_of([](const Game&) { return false; }));
    EXPECT_EQ(shrunk.game, heaviest_game());
    EXPECT_LE(shrunk.tries, 2500);
}

}  // namespace shrink_test
}  // namespace generator
