// What the strategies promise: valid games, a rich mix, and the same bytes everywhere.
#include "generator/strategies.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <string>

#include "reference/read.h"
#include "reference/simulate.h"

namespace generator {
namespace strategies_test {

using snake::Ending;
using snake::Game;

std::vector<Game> sample(std::string_view name, std::uint64_t seed, std::uint64_t count) {
    std::vector<Game> games;
    for (std::uint64_t i = 0; i < count; ++i) {
        Random random(seed, i);
        games.push_back(generate(*find_strategy(name), random));
    }
    return games;
}

bool has_near_miss(const Game& game) {
    const auto steps = snake::play(game).steps;
    const auto follows_tail = [](const auto& a, const auto& b) { return a.vacated == b.head; };
    return std::adjacent_find(steps.begin(), steps.end(), follows_tail) != steps.end();
}

TEST(Strategies, Table) {
    EXPECT_EQ(strategies().front().name, default_strategy);
    EXPECT_EQ(find_strategy("Mix"), nullptr);
    int shares = 0;
    for (const Strategy& strategy : strategies()) {
        EXPECT_EQ(find_strategy(strategy.name), &strategy);
        shares += strategy.share;
    }
    EXPECT_EQ(shares, 100);
}

TEST(Strategies, ValidAndCleanOnEverySize) {
    for (const Strategy& strategy : strategies()) {
        Random random(1, strategy.name);
        for (int size = snake::limits.size.min; size <= snake::limits.size.max; ++size) {
            for (int i = 0; i < (size <= 5 ? 500 : 10); ++i) {
                const Game game = generate(strategy, random, size);
                const std::string text = snake::write_game(game);
                const snake::Reading reading = snake::read_game(text);
                ASSERT_TRUE(reading.diagnostics.empty()) << strategy.name << '\n' << text;
                ASSERT_EQ(reading.game, game);
                ASSERT_EQ(game.size, size);
            }
        }
        EXPECT_THROW(generate(strategy, random, 1), std::invalid_argument);
        EXPECT_THROW(generate(strategy, random, 101), std::invalid_argument);
    }
}

TEST(Strategies, MixMeetsItsShares) {
    for (const std::uint64_t seed : {0ULL, 1ULL, 2ULL, 42ULL, ~0ULL}) {
        std::map<Ending, int> endings;
        std::set<std::pair<Ending, snake::Heading>> situations;
        std::set<std::string> texts;
        std::set<int> sizes;
        int long_games = 0;
        int with_spare_turns = 0;
        for (const Game& game : sample("mix", seed, 2000)) {
            const snake::Outcome outcome = snake::solve(game);
            ++endings[outcome.ending];
            situations.emplace(outcome.ending, outcome.heading);
            texts.insert(snake::write_game(game));
            sizes.insert(game.size);
            long_games += outcome.time > 9000;
            with_spare_turns += game.turns.back().time >= outcome.time;
        }
        SCOPED_TRACE(seed);
        EXPECT_GE(endings[Ending::body], 600);
        EXPECT_GE(endings[Ending::tail], 200);
        EXPECT_GE(endings[Ending::wall], 400);
        EXPECT_EQ(situations.size(), 12U);
        EXPECT_GE(texts.size(), 1900U);
        EXPECT_EQ(*sizes.begin(), 2);
        EXPECT_EQ(*sizes.rbegin(), 100);
        EXPECT_GE(long_games, 10);
        EXPECT_NEAR(with_spare_turns, 1000, 300);
    }
}

TEST(Strategies, FullBoardFillsTheBoard) {
    for (const Game& game : sample("full-board", 1, 500)) {
        ASSERT_EQ(snake::solve(game).length, game.size * game.size) << snake::write_game(game);
    }
}

TEST(Strategies, NearMissesHappen) {
    EXPECT_GE(std::ranges::count_if(sample("near-miss", 1, 500), has_near_miss), 490);
    EXPECT_GE(std::ranges::count_if(sample("tail-chase", 1, 500), has_near_miss), 300);
}

// A change here changes what every seed means to users.
TEST(Strategies, OutputIsPinned) {
    const std::map<std::string_view, std::uint64_t> pinned{
        {"mix", 18076884047206201784U},        {"walk", 5850869736727548512U},
        {"hook", 6841830047213033890U},        {"spiral", 15953931368792631309U},
        {"serpentine", 15000522379972653753U}, {"staircase", 5791723879819382504U},
        {"laps", 10148074883780475434U},       {"tail-chase", 12714259508940930500U},
        {"near-miss", 2137408068035427951U},   {"full-board", 4926947424525317334U},
        {"marathon", 11784636517591118474U},   {"uniform", 16093500186945305262U},
    };
    for (const Strategy& strategy : strategies()) {
        std::uint64_t hash = 0;
        for (const Game& game : sample(strategy.name, 1, 300)) {
            hash = Random(hash, snake::write_game(game)).next();
        }
        EXPECT_EQ(hash, pinned.at(strategy.name)) << strategy.name;
    }
}

}  // namespace strategies_test
}  // namespace generator
