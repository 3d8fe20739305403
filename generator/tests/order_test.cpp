// Holds cases to order to the reference, and their refusals to a list of every small game.
#include "generator/order/order.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "generator/order/rules.h"
#include "reference/read.h"

namespace generator {
namespace order_test {

using snake::Cell;
using snake::Ending;
using snake::Heading;

std::string describe(const Order& order) {
    return fmt::format("size {} apples {} turns {} ending {} answer {}", order.size.value_or(-1),
                       order.apples.value_or(-1), order.turns.value_or(-1),
                       order.ending ? name_of(*order.ending) : "any", order.answer.value_or(-1));
}

Delivery deliver(const Order& order, std::uint64_t seed = 1, std::string_view strategy = "mix") {
    Random random(seed, describe(order));
    return make_to_order(order, *find_strategy(strategy), random);
}

// Does not lean on `meets`, which is under test.
void expect_met(const Order& order, const Delivery& delivery) {
    if (!delivery.game) FAIL() << describe(order) << ": " << delivery.impossibility;
    const snake::Game& game = *delivery.game;
    ASSERT_TRUE(snake::is_valid(game)) << describe(order);
    const snake::Outcome outcome = snake::solve(game);
    Order found;
    if (order.size) found.size = game.size;
    if (order.apples) found.apples = static_cast<int>(game.apples.size());
    if (order.turns) found.turns = static_cast<int>(game.turns.size());
    if (order.ending) found.ending = outcome.ending;
    if (order.answer) found.answer = outcome.time;
    EXPECT_EQ(describe(found), describe(order));
}

// Plays every game on a board up to a given second, deciding at each new cell if it has an apple.
struct Census {
    int size = 0;
    int last_second = 0;
    std::map<std::tuple<int, Ending, int>, int> fewest_turns;  // By apples, ending and answer.

    void play(std::deque<Cell> body, std::set<Cell> seen, Heading heading, int time, int turns) {
        const Cell head = ahead(body.front(), heading);
        const bool bites = std::find(body.begin(), body.end(), head) != body.end();
        if (bites || !on_board(head, size)) {
            const Ending bite = head == body.back() ? Ending::tail : Ending::body;
            const int eaten = static_cast<int>(body.size()) - 1;
            for (int spare = size * size - static_cast<int>(seen.size()); spare >= 0; --spare) {
                const std::tuple key{eaten + spare, bites ? bite : Ending::wall, time};
                int& fewest = fewest_turns.try_emplace(key, turns).first->second;
                fewest = std::min(fewest, turns);
            }
            return;
        }
        if (time == last_second) return;
        const auto go_on = [&] {
            play(body, seen, heading, time + 1, turns);
            play(body, seen, turned(heading, snake::Side::left), time + 1, turns + 1);
            play(body, seen, turned(heading, snake::Side::right), time + 1, turns + 1);
        };
        body.push_front(head);
        if (seen.insert(head).second) go_on();
        body.pop_back();
        go_on();
    }
};

void expect_agreement(int size, int last_second) {
    Census census{size, last_second};
    census.play({snake::start_cell}, {snake::start_cell}, snake::start_heading, 1, 0);
    for (int apples = 0; apples <= size * size; ++apples) {
        for (int answer = 2; answer <= last_second; ++answer) {
            for (int turns = 1; turns <= answer; ++turns) {
                for (const Ending ending : all_endings) {
                    const Order order{size, apples, turns, ending, answer};
                    const auto known = census.fewest_turns.find({apples, ending, answer});
                    if (known != census.fewest_turns.end() && known->second <= turns) {
                        expect_met(order, deliver(order));
                    } else {
                        EXPECT_NE(deliver(order).impossibility, "") << describe(order);
                    }
                }
            }
        }
    }
}

TEST(Order, MeetsOrRefutesEveryOrderOnSmallBoards) {
    expect_agreement(2, 14);
    expect_agreement(3, 12);
    expect_agreement(4, 9);
}

void expect_answer_met(int answer) {
    expect_met({.answer = answer}, deliver({.answer = answer}));
}

TEST(Order, MeetsAnswersAtEveryBoundAndBetween) {
    for (int answer = 2; answer <= 300; ++answer) expect_answer_met(answer);
    // The longest game of each number of legs, and the first that needs one more.
    for (int legs = 3; legs <= 100; ++legs) {
        for (const int over : {1, 2}) expect_answer_met(99 * legs + over);
    }
    // The last bite is in second 9801.
    for (const int answer : {9800, 9801, 9998, 9999, 10000}) expect_answer_met(answer);
    Random random(1);
    for (int i = 0; i < 200; ++i) expect_answer_met(random.between(301, 10000));
}

// For the claim in docs/generator.md. It is too slow for a sanitized build.
TEST(Order, DISABLED_MeetsEveryAnswer) {
    for (int answer = 2; answer <= 10000; ++answer) expect_answer_met(answer);
}

TEST(Order, MeetsTheExtremes) {
    for (const Order& order : std::vector<Order>{
             {100, 100, 100, Ending::wall, 10000},
             {100, 100, 100, Ending::wall, 2},
             {.ending = Ending::tail, .answer = 9801},
             {.ending = Ending::body, .answer = 9801},
             {.apples = 100, .ending = Ending::tail},
             {.apples = 3, .turns = 3, .ending = Ending::tail},
             {.size = 10, .apples = 99, .ending = Ending::tail, .answer = 100},
             {.size = 9, .apples = 80, .ending = Ending::body, .answer = 81},
             {.size = 2, .answer = 102},
             {.size = 3, .ending = Ending::tail, .answer = 190},
             {.turns = 1, .answer = 199},
         }) {
        expect_met(order, deliver(order));
    }
}

TEST(Order, SeldomGivesUp) {
    Random random(5);
    int met = 0;
    int impossible = 0;
    int failed = 0;
    for (int i = 0; i < 2000; ++i) {
        Order order;
        if (random.one_in(2)) order.size = random.mostly_small(2, 100);
        const int size = order.size.value_or(100);
        if (random.one_in(2)) order.apples = random.below(std::min(101, size * size));
        if (random.one_in(2)) order.turns = random.between(1, 100);
        if (random.one_in(2)) order.ending = random.pick(all_endings);
        if (random.one_in(2) && !broken_rule(order)) {
            order.answer = random.between(2, largest_answer(order));
        }
        const Delivery delivery = deliver(order);
        if (delivery.game) expect_met(order, delivery);
        ++(delivery.game ? met : delivery.impossibility.empty() ? failed : impossible);
    }
    RecordProperty("met", met);
    RecordProperty("impossible", impossible);
    RecordProperty("failed", failed);
    EXPECT_GE(met, 1900);
    EXPECT_LE(failed, 5);
}

TEST(Order, GivesTheReasonWhyAnOrderIsImpossible) {
    for (const auto& [order, reason] : std::vector<std::pair<Order, std::string>>{
             {{.size = 101}, "from 2 to 100"},
             {{.size = 3, .apples = 9}, "room for 8 apples"},
             {{.turns = 2, .ending = Ending::tail}, "3 turns"},
             {{.apples = 3, .ending = Ending::body}, "4 apples"},
             {{.size = 2, .ending = Ending::body}, "2x2"},
             {{.turns = 1, .answer = 200}, "by second 199"},
             {{.ending = Ending::tail, .answer = 9802}, "after second 9801"},
             {{.size = 4, .apples = 15, .ending = Ending::tail, .answer = 9}, "even second"},
         }) {
        const Delivery delivery = deliver(order);
        EXPECT_FALSE(delivery.game);
        EXPECT_NE(delivery.impossibility.find(reason), std::string::npos) << delivery.impossibility;
    }
}

TEST(Order, DiffersFromSeedToSeed) {
    for (const int answer : {2, 50, 5000, 10000}) {
        std::set<std::string> games;
        for (int seed = 0; seed < 20; ++seed) {
            games.insert(
                snake::write_game(deliver({.answer = answer}, seed).game.value_or(snake::Game{})));
        }
        EXPECT_GE(games.size(), 19U) << answer;
    }
}

TEST(Order, KeepsToAStrategy) {
    const Order order{.apples = 12, .turns = 9, .ending = Ending::body, .answer = 30};
    expect_met(order, deliver(order, 1, "spiral"));
    // No hook is that long, but other games are.
    const Delivery delivery = deliver({.answer = 10000}, 1, "hook");
    EXPECT_FALSE(delivery.game);
    EXPECT_EQ(delivery.impossibility, "");
}

}  // namespace order_test
}  // namespace generator
