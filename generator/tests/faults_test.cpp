// Every fault is wrong somewhere and in its own way, and gives the answers worked out for it.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <thread>

#include "generator/faults/catalogue.h"
#include "generator/strategies.h"
#include "generator/tests/fault_named.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace faults_test {

using snake::Game;

constexpr std::optional<int> no_answer;

// `/` is a line break.
Game game_of(std::string text) {
    std::ranges::replace(text, '/', '\n');
    return snake::read_game(text + '\n').game.value();
}

// Many conditions need the largest board, so a quarter of the games are on it.
Game pool_game(std::uint64_t number) {
    Random random(1, number);
    const std::optional<int> size = number % 4 == 0 ? std::optional(100) : std::nullopt;
    return generate(*find_strategy(default_strategy), random, size);
}

struct Example {
    std::string_view fault;
    std::string input;
    int right = 0;
    std::optional<int> wrong;
};

// The first group shows faults of public solutions. The wrong answers follow from the explanations.
const std::vector<Example> examples{
    {"start-cell-unmarked", "2/3/2 1/1 2/2 2/3/1 D/2 D/3 D", 4, 5},
    {"garbage-turn", "67/0/5/3 D/8 D/9 D/14 L/15 L", 82, 35},
    {"last-run-stops-at-area", "2/0/3/1 D/2 D/3 D", 5, no_answer},
    {"stops-at-area", "2/0/3/1 D/2 D/3 D", 5, 4},
    {"apple-ends-game-after-last-turn", "3/1/2 2/2/2 D/3 D", 6, 4},
    {"apple-takes-no-time-after-last-turn", "3/1/2 2/2/2 D/3 D", 6, 5},
    {"turn-table-up-d-gives-left", "3/0/4/1 D/3 D/4 D/5 D", 8, 6},
    {"tail-turns-late", "3/0/3/1 D/3 L/4 L", 7, no_answer},
    {"turn-array-short", "2/0/1/10000 L", 2, no_answer},
    {"apple-stays", "2/2/2 2/2 1/6/1 D/2 D/3 D/4 D/5 D/6 D", 8, 7},
    {"apple-leaves-hole", "3/3/2 3/2 2/1 2/3/2 D/3 D/4 D", 5, 6},
    {"apple-not-overwritten", "3/4/1 2/1 3/2 3/2 2/3/2 D/3 D/4 D", 5, 6},
    {"start-cell-stamped-late", "2/2/1 2/2 2/3/1 D/2 D/3 D", 5, 4},
    {"last-run-stops-at-area-printed", "2/0/5/1 D/2 D/3 D/4 D/5 D", 7, 5},
    {"last-run-stops-early", "100/0/1/99 D", 199, no_answer},
    {"crash-no-apple-eaten", "2/1/2 1/1/1 D", 3, no_answer},

    {"turn-times-relative", "4/0/2/2 D/3 L", 5, 7},
    {"tail-cell-free", "10/5/1 5/1 3/1 2/1 6/1 7/4/8 D/10 D/11 D/13 L", 13, 21},
    {"apples-zero-based", "2/3/2 1/1 2/2 2/3/1 D/2 D/3 D", 4, 5},
    {"apples-transposed", "3/3/1 2/1 3/2 3/3/2 D/3 D/4 D", 5, 6},
    {"negative-heading", "3/0/1/1 L", 2, no_answer},
    {"index-past-last-turn", "3/0/1/1 D", 4, no_answer},
    {"index-past-last-turn", "3/0/1/1 L", 2, 2},
    {"index-past-last-turn-at-once", "3/0/1/1 L", 2, no_answer},
    {"turn-early", "3/0/1/1 D", 4, 3},
    {"turn-late", "3/0/1/1 D", 4, 5},
    {"wall-too-near", "3/0/1/9 D", 3, 2},
    {"wall-too-far", "3/0/1/9 D", 3, 4},
    {"wall-wraps", "3/0/1/9 D", 3, no_answer},
    {"negative-index-wraps", "3/0/1/1 L", 2, 5},
    {"rows-run-on", "100/0/1/10000 D", 100, 10000},
    {"rows-run-on", "100/0/2/1 D/2 L", 101, 9901},
    {"last-turn-forever", "3/0/1/1 D", 4, no_answer},
    {"answer-is-leg-end", "3/0/1/9 D", 3, 9},
    // The head enters the tail's cell, curls round and meets that cell again.
    {"tail-cell-free", "5/5/1 2/3 4/3 5/4 5/4 4/8/1 D/3 L/6 D/7 D/9 D/11 L/12 L/13 L", 10, 14},
    {"tail-cell-wiped", "5/5/1 2/3 4/3 5/4 5/4 4/8/1 D/3 L/6 D/7 D/9 D/11 L/12 L/13 L", 10, 17},
};

TEST(Faults, GiveTheAnswersOfTheirExamples) {
    for (const Example& example : examples) {
        SCOPED_TRACE(example.fault);
        const Game game = game_of(example.input);
        EXPECT_EQ(snake::solve(game).time, example.right);
        EXPECT_EQ(answer_with(fault_named(example.fault), game), example.wrong);
    }
}

TEST(Faults, WithoutADefectTheModelAgreesWithTheReferenceOnEveryThread) {
    const auto compare = [](std::uint64_t first) {
        for (std::uint64_t number = first; number < first + 3000; ++number) {
            const Game game = pool_game(number);
            ASSERT_EQ(answer_with(Fault{}, game), snake::solve(game).time) << number;
        }
    };
    std::thread other(compare, 3000);
    compare(0);
    other.join();
}

// The right solution takes part as one more fault, so a fault that is never wrong stays beside it.
TEST(Faults, EachIsWrongSomewhereAndUnlikeEveryOther) {
    using Group = std::vector<const Fault*>;
    const Fault right{.name = "(right)"};
    std::vector<Group> alike{{&right}};
    for (const Fault& fault : fault_catalogue()) alike[0].push_back(&fault);

    const auto split_by = [&](const Game& game) {
        std::vector<Group> still_alike;
        for (const Group& group : alike) {
            std::map<std::optional<int>, Group> by_answer;
            for (const Fault* fault : group) by_answer[answer_with(*fault, game)].push_back(fault);
            for (const auto& [answer, part] : by_answer) {
                if (part.size() > 1) still_alike.push_back(part);
            }
        }
        alike = still_alike;
    };
    for (const Example& example : examples) split_by(game_of(example.input));
    for (std::uint64_t number = 0; number < 50000 && !alike.empty(); ++number) {
        split_by(pool_game(number));
    }
    for (const Group& group : alike) {
        std::string names;
        for (const Fault* fault : group) names += ' ' + fault->name;
        ADD_FAILURE() << "No game tells these apart:" << names;
    }
}

TEST(Faults, HaveUniqueKebabCaseNamesAndOneLineExplanations) {
    std::set<std::string> names;
    std::set<std::string> explanations;
    for (const Fault& fault : fault_catalogue()) {
        SCOPED_TRACE(fault.name);
        EXPECT_TRUE(names.insert(fault.name).second);
        EXPECT_TRUE(explanations.insert(fault.explanation).second);
        EXPECT_TRUE(fault.name.starts_with(fault.family));
        EXPECT_EQ(fault.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-"),
                  std::string::npos);
        EXPECT_TRUE(fault.explanation.ends_with('.'));
        EXPECT_EQ(fault.explanation.find('\n'), std::string::npos);
    }
}

TEST(Faults, PlainOnesComeFirst) {
    EXPECT_EQ(fault_catalogue().front().name, "start-cell-unmarked");
    EXPECT_TRUE(std::ranges::is_partitioned(
        fault_catalogue(), [](const Fault& fault) { return fault.name == fault.family; }));
}

}  // namespace faults_test
}  // namespace generator
