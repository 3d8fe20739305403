// A suite reaches every bound and kind of ending, and catches every fault, whatever its seed.
#include "generator/suite.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <set>

#include "generator/faults/catalogue.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace suite_test {

using snake::Cell;
using snake::Ending;
using snake::Game;
using snake::name_of;

std::string place_of(Cell cell, int size) {
    if (cell == snake::start_cell) return "start";
    if (cell.row == 1 || cell.row == size) return cell.row == 1 ? "top" : "bottom";
    if (cell.column == 1 || cell.column == size) return cell.column == 1 ? "left" : "right";
    return "inside";
}

// What the game reaches, in words, worked out apart from the code that selects the suite.
void add_facts(const Game& game, std::set<std::string>& facts) {
    const auto [steps, end] = snake::play(game);
    const auto add = [&](const std::string& what, int value) {
        facts.insert(what + "=" + std::to_string(value));
    };
    add("N", game.size);
    add("K", static_cast<int>(game.apples.size()));
    add("L", static_cast<int>(game.turns.size()));
    add("length", end.length);
    add("answer", end.time);
    for (const snake::Turn& turn : game.turns) add("X", turn.time);
    for (const Cell apple : game.apples) {
        add("row", apple.row);
        add("column", apple.column);
    }
    const std::string ending(name_of(end.ending));
    facts.insert(ending + " " + std::string(name_of(end.heading)));
    facts.insert(ending + (end.length < 10 ? " short" : end.length > 64 ? " long" : ""));
    // Garbage behind the list of turns, read as one more: these are common sizes of heap blocks.
    for (const int garbage : {33, 49, 65, 81}) {
        if (game.turns.size() == 1 || game.turns.back().time >= garbage) continue;
        Game misread = game;
        misread.turns.push_back({garbage, snake::Side::right});
        if (snake::solve(misread).time == end.time) continue;
        add(game.turns.size() % 2 == 1 ? "garbage after odd L" : "garbage after even L", garbage);
    }
    if (game.size != 100) return;
    if (end.ending != Ending::wall) facts.insert(ending + " at " + place_of(end.cell, 100));
    for (std::size_t i = 1; i < steps.size(); ++i) {
        if (steps[i - 1].vacated != steps[i].head) continue;
        facts.insert("near miss at " + place_of(steps[i].head, 100));
    }
}

std::set<std::string> required_facts() {
    std::set<std::string> facts{"N=2",          "N=100",         "K=0",
                                "K=100",        "L=1",           "L=100",
                                "X=1",          "X=10000",       "row=1",
                                "row=100",      "column=1",      "column=100",
                                "length=1",     "length=101",    "answer=2",
                                "answer=10000", "tail at start", "near miss at start"};
    for (const std::string ending : {"wall ", "body ", "tail "}) {
        for (const char* kind : {"right", "down", "left", "up", "short", "long"}) {
            facts.insert(ending + kind);
        }
    }
    for (const std::string event : {"body at ", "tail at ", "near miss at "}) {
        for (const char* place : {"top", "bottom", "left", "right", "inside"}) {
            facts.insert(event + place);
        }
    }
    for (const std::string list : {"garbage after odd L=", "garbage after even L="}) {
        for (const char* garbage : {"33", "49", "65", "81"}) facts.insert(list + garbage);
    }
    return facts;
}

std::vector<std::string> survivors_of(const std::vector<SuiteCase>& suite) {
    std::vector<std::string> survivors;
    for (const Fault& fault : fault_catalogue()) {
        const auto catches = [&](const SuiteCase& each) {
            return answer_with(fault, each.game) != snake::solve(each.game).time;
        };
        if (std::ranges::none_of(suite, catches)) survivors.push_back(fault.name);
    }
    return survivors;
}

template <typename Item>
void expect_ends_to_matter(const SuiteCase& each, std::vector<Item> Game::*list) {
    for (const int index : {0, 99}) {
        Game without = each.game;
        (without.*list).erase((without.*list).begin() + index);
        EXPECT_NE(snake::solve(without).time, snake::solve(each.game).time) << each.name;
    }
}

struct SuiteAtSeed : testing::TestWithParam<int> {};

TEST_P(SuiteAtSeed, IsSoundAndStrong) {
    const std::vector<SuiteCase> suite = make_suite(GetParam());
    ASSERT_EQ(suite.size(), 100U);
    std::set<std::string> inputs;
    std::set<std::string> facts;
    int full_lists = 0;
    for (const SuiteCase& each : suite) {
        ASSERT_TRUE(snake::is_valid(each.game)) << each.name;
        EXPECT_TRUE(inputs.insert(snake::write_game(each.game)).second) << each.name;
        add_facts(each.game, facts);
        if (each.game.turns.size() == 100) expect_ends_to_matter(each, &Game::turns);
        if (each.game.apples.size() == 100 && snake::solve(each.game).length < 101) {
            expect_ends_to_matter(each, &Game::apples);
            ++full_lists;
        }
    }
    EXPECT_GT(full_lists, 0);
    std::vector<std::string> missing;
    std::ranges::set_difference(required_facts(), facts, std::back_inserter(missing));
    EXPECT_THAT(missing, testing::IsEmpty());
    EXPECT_THAT(survivors_of(suite), testing::IsEmpty());

    EXPECT_TRUE(std::ranges::is_sorted(suite, {}, &SuiteCase::name));
    EXPECT_TRUE(std::ranges::is_sorted(suite.begin() + 3, suite.end(), {},
                                       [](const SuiteCase& each) { return each.game.size; }));
}

INSTANTIATE_TEST_SUITE_P(Seeds, SuiteAtSeed, testing::Range(1, 7));

TEST(Suite, BeginsWithTheSamples) {
    std::vector<int> answers;
    for (const SuiteCase& each : make_suite(1, 3)) answers.push_back(snake::solve(each.game).time);
    EXPECT_THAT(answers, testing::ElementsAre(9, 21, 13));
}

TEST(Suite, KeepsToASmallCountAndStillCatchesMostFaults) {
    const std::vector<SuiteCase> suite = make_suite(1, 20);
    EXPECT_EQ(suite.size(), 20U);
    EXPECT_LT(survivors_of(suite).size(), fault_catalogue().size() / 5);
}

}  // namespace suite_test
}  // namespace generator
