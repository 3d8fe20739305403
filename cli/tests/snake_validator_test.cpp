// Holds the built-in package's input validator to the parser.
#include <gtest/gtest.h>

#include <map>

#include "cli/tests/invoke.h"
#include "generator/strategies.h"
#include "reference/read.h"

namespace cli {
namespace snake_validator_test {

using Words = std::vector<std::string>;

// A few bytes or one number, changed.
std::string mutated(std::string text, generator::Random& random) {
    const Words pieces{"",  " ", "\n", "\r", "\t",  "0",   "1",     "2",     "-",         "+",
                       "L", "D", "R",  "d",  "100", "101", "10000", "10001", "4294967298"};
    const std::size_t at = random.below(static_cast<int>(text.size()) + 1);
    const std::size_t count =
        random.one_in(2) ? random.below(2) : text.find_first_of(" \n", at) - at;
    return text.replace(at, count, random.pick(pieces));
}

// On each side of every bound.
Words games_at_the_bounds() {
    Words inputs{"", "2\n0\n1\n1 D", "2\n0\n1\n1 D\n\xff", std::string("2\n0\n1\n1 D\n\0", 11)};
    const auto add = [&](const snake::Game& game) { inputs.push_back(snake::write_game(game)); };
    for (const int value : {0, 1, 2, 99, 100, 101}) {
        add({value, {}, {{1}}});
        add({100, {{value, 1}}, {{1}}});
        add({99, {{2, value}}, {{1}}});
        add({100, {{2, 2}, {2, value}}, {{2}, {value}}});
        add({2, {}, {{9900 + value}}});
        add({2, {}, {{value}}});
        snake::Game apples{100, {}, {{1}}};
        snake::Game turns{100, {}, {}};
        for (int i = 0; i < value; ++i) {
            apples.apples.push_back({2 + i / 10, 1 + i % 10});
            turns.turns.push_back({i + 1});
        }
        add(apples);
        add(turns);
    }
    add({3, {{2, 2}, {2, 2}}, {{1}}});
    add({3, {}, {{2}, {2}}});
    return inputs;
}

TEST(SnakeValidator, AgreesWithTheParser) {
    Words inputs = games_at_the_bounds();
    generator::Random random(5);
    for (int i = 0; i < 100; ++i) {
        const std::string valid =
            snake::write_game(generator::generate(generator::strategies()[0], random));
        inputs.push_back(valid);
        for (int j = 0; j < 6; ++j) inputs.push_back(mutated(valid, random));
    }
    std::map<int, int> counts;
    for (const std::string& input : inputs) {
        const int expected = snake::read_game(input).diagnostics.empty() ? 42 : 43;
        const Reply reply = invoke({.input = input, .program = {SNAKE_VALIDATOR}});
        ASSERT_EQ(reply.exit_code, expected) << reply.err << input;
        ++counts[expected];
    }
    EXPECT_GT(counts[42], 130);
    EXPECT_GT(counts[43], 300);
}

}  // namespace snake_validator_test
}  // namespace cli
