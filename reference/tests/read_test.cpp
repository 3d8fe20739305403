// The parser and the writer: clean files, files as people save them, and invalid ones.
#include "reference/read.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

namespace snake {
namespace read_test {

using namespace std::string_literals;

const std::string clean = "6\n2\n3 4\n2 5\n2\n3 D\n15 L\n";
const Game clean_game{6, {{3, 4}, {2, 5}}, {{3, Side::right}, {15, Side::left}}};

std::string replace_all(std::string text, const std::string& from, const std::string& to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

std::string widen(const std::string& ascii, const std::string& before, const std::string& after) {
    std::string bytes;
    for (const char letter : ascii) bytes.append(before).append(1, letter).append(after);
    return bytes;
}

// Each diagnostic as "line:column:code".
std::string summary(const Reading& reading) {
    std::string text;
    for (const Diagnostic& d : reading.diagnostics) {
        if (!text.empty()) text += ' ';
        text += std::to_string(d.line) + ':' + std::to_string(d.column) + ':' + d.code;
    }
    return text;
}

std::string last_message(const std::string& bytes) {
    const Reading reading = read_game(bytes);
    return reading.diagnostics.empty() ? "" : reading.diagnostics.back().message;
}

struct Example {
    std::string bytes;
    std::string diagnostics;
};

TEST(Read, CleanFile) {
    EXPECT_EQ(write_game(clean_game), clean);
    EXPECT_EQ(read_game(clean).game, clean_game);
    EXPECT_EQ(summary(read_game(clean)), "");
}

TEST(Read, FaultsOfFormGiveTheSameGame) {
    const std::string crlf = replace_all(clean, "\n", "\r\n");
    const Example examples[] = {
        {crlf, "1:2:crlf"},
        {replace_all(clean, "\n", "\r"), "1:2:cr"},
        {replace_all(clean, "D\n", "D\r\n"), "6:4:crlf"},
        {"\xEF\xBB\xBF" + clean, "1:1:bom"},
        {"\xFF\xFE" + widen(crlf, "", "\0"s), "1:1:utf-16 1:2:crlf"},
        {"\xFE\xFF" + widen(clean, "\0"s, ""), "1:1:utf-16"},
        {widen(clean, "", "\0"s), "1:1:utf-16"},
        {widen(clean, "\0"s, ""), "1:1:utf-16"},
        {"\xFF\xFE\0\0"s + widen(clean, "", "\0\0\0"s), "1:1:utf-32"},
        {replace_all(clean, "3 4", "3\t4"), "3:2:tab"},
        {replace_all(clean, "3 D", "3\u00A0D"), "6:2:unusual-space"},
        {replace_all(clean, " L", "\xA0L"), "7:3:unusual-space"},
        {replace_all(clean, "3 4", "3\u30004 "), "3:2:unusual-space 3:4:trailing-space"},
        {replace_all(clean, "3 4", "3  4"), "3:3:extra-space"},
        {replace_all(clean, "3 4", "3\n4"), "3:2:extra-line-break"},
        {replace_all(clean, "3 4", "\n  3 4"), "3:1:blank-line 4:1:leading-space"},
        {replace_all(clean, "4\n", "4 "), "3:4:missing-line-break"},
        {replace_all(clean, "15 L", "015 l"), "7:1:leading-zero 7:5:lower-case"},
        {"\n" + clean + "\n", "1:1:blank-line 9:1:blank-line"},
        {replace_all(clean, "L\n", "L"), "7:5:no-final-newline"},
        {replace_all(clean, "L\n", "L "), "7:5:trailing-space 7:6:no-final-newline"},
        {clean + "\x1A", "8:1:ctrl-z"},
    };
    for (const auto& [bytes, diagnostics] : examples) {
        const Reading reading = read_game(bytes);
        EXPECT_EQ(summary(reading), diagnostics);
        EXPECT_EQ(reading.game, clean_game) << diagnostics;
    }
    EXPECT_EQ(read_game(replace_all(clean, "\n", " ")).game, clean_game);
}

TEST(Read, FaultsOfValueGiveNoGame) {
    const Example examples[] = {
        {"", "1:1:cut-short"},
        {"6\n2\n3 4\n", "4:1:cut-short"},
        {"6\n0\n1\n3", "4:2:cut-short"},
        {"1\n0\n1\n3 D\n", "1:1:out-of-range"},
        {"101\n0\n1\n3 D\n", "1:1:out-of-range"},
        {"4294967302\n0\n1\n3 D\n", "1:1:out-of-range"},
        {"6\n-1\n1\n3 D\n", "2:1:out-of-range"},
        {"6\n-0\n1\n3 D\n", "2:1:not-a-number"},
        {"6\n99999999999999999999\n", "2:1:out-of-range"},
        {"6\n0\n0\n", "3:1:out-of-range"},
        {"6\n0\n2\n0 D\n10001 D\n", "4:1:out-of-range 5:1:out-of-range"},
        {"6\n0\n2\n3 D\n3 L\n", "5:1:time-not-increasing"},
        {"6\n0\n1\n3.5 D\n", "4:1:not-a-number"},
        {"6\n0\n1\n3 D\n4 L\n", "5:1:text-after-end"},
        {clean + "\x1A junk", "8:1:text-after-end"},
        {clean + "\0"s, "8:1:text-after-end"},
        {"6\n4\n1 1\n7 0\n2 2\n2 2\n2\n5 R\n4 D\n",
         "3:1:apple-on-start 4:1:out-of-range 4:3:out-of-range 6:1:duplicate-apple "
         "8:3:bad-direction 9:1:time-not-increasing"},
    };
    for (const auto& [bytes, diagnostics] : examples) {
        const Reading reading = read_game(bytes);
        EXPECT_EQ(summary(reading), diagnostics);
        EXPECT_FALSE(reading.game) << diagnostics;
    }
}

TEST(Read, MessagesNameTheCause) {
    EXPECT_EQ(last_message(replace_all(clean, "\n", "\r\n")),
              "expected LF line endings, found CRLF");
    EXPECT_EQ(last_message(replace_all(clean, "D", "R")),
              "expected the direction of turn 1 of 2 (L or D), found \"R\"; a right turn is D");
    EXPECT_EQ(last_message(replace_all(clean, "2 5", "2 7")),
              "expected the column of apple 2 of 2 (1 to 6), found \"7\"");
    EXPECT_EQ(last_message("6\n\x1B[2J\xFF\uD55C" + std::string(1000, 'x')),
              "expected the number of apples K (0 to 100), found "
              "\"\\x1B[2J\\xFF<U+D55C>xxxxxxxxxxxxxx\"...");
}

TEST(Read, SizeLimit) {
    std::string padded = clean;
    padded.resize(max_input_bytes, '\r');
    EXPECT_EQ(read_game(padded).game, clean_game);
    EXPECT_EQ(summary(read_game(padded + '\r')), "1:1:too-large");
}

TEST(Read, InvariantsHoldAfterRandomEdits) {
    const std::string pieces[] = {"",  " ", "\n", "\r", "\t",   "0",    "1",      "2",      "9",
                                  "L", "d", "R",  "-",  "\x1A", "\xC2", "\u00A0", "\uFEFF", "\0"s};
    std::mt19937 random(1);
    int clean_count = 0;
    int readable_count = 0;
    for (int round = 0; round < 30'000; ++round) {
        std::string bytes = clean;
        for (int edits = 1 + round % 3; edits > 0; --edits) {
            const auto at = random() % (bytes.size() + 1);
            const auto removed = random() % 2;
            bytes.replace(at, removed, pieces[random() % std::size(pieces)]);
        }
        const auto [game, diagnostics] = read_game(bytes);
        SCOPED_TRACE(testing::PrintToString(bytes));
        ASSERT_EQ(diagnostics.empty(), game && write_game(*game) == bytes);
        ASSERT_EQ(game.has_value(), std::ranges::all_of(diagnostics, &Diagnostic::form_only));
        ASSERT_TRUE(!game || is_valid(*game));
        for (const Diagnostic& d : diagnostics) {
            ASSERT_TRUE(d.message.starts_with("expected ") &&
                        d.message.find(", found ") != std::string::npos);
            ASSERT_TRUE(
                std::ranges::all_of(d.message, [](char c) { return ' ' <= c && c <= '~'; }));
        }
        clean_count += diagnostics.empty();
        readable_count += game && !diagnostics.empty();
    }
    EXPECT_GT(clean_count, 500);
    EXPECT_GT(readable_count, 500);
}

Game game_with(int apples, int turns) {
    Game game{100};
    for (int i = 0; i < apples; ++i) game.apples.push_back({2 + i / 100, 1 + i % 100});
    for (int i = 1; i <= turns; ++i) game.turns.push_back({i, Side::left});
    return game;
}

TEST(IsValid, AgreesWithTheParserAtEveryBound) {
    const std::vector<Turn> turn{{1, Side::left}};
    const std::pair<Game, bool> examples[] = {
        {{1, {}, turn}, false},
        {{2, {{2, 2}}, turn}, true},
        {{101, {}, turn}, false},
        {{2, {{1, 1}}, turn}, false},
        {{2, {{3, 2}}, turn}, false},
        {{2, {{2, 3}}, turn}, false},
        {{2, {{0, 2}}, turn}, false},
        {{2, {{2, 0}}, turn}, false},
        {{2, {{2, 1}, {2, 1}}, turn}, false},
        {{2, {}, {{0, Side::left}}}, false},
        {{2, {}, {{10000, Side::left}}}, true},
        {{2, {}, {{10001, Side::left}}}, false},
        {{2, {}, {{5, Side::left}, {5, Side::left}}}, false},
        {{2, {}, {{5, static_cast<Side>('R')}}}, false},
        {game_with(100, 100), true},
        {game_with(101, 100), false},
        {game_with(100, 101), false},
        {game_with(0, 0), false},
    };
    for (const auto& [game, valid] : examples) {
        EXPECT_EQ(is_valid(game), valid) << write_game(game);
        EXPECT_EQ(read_game(write_game(game)).game.has_value(), valid) << write_game(game);
    }
}

}  // namespace read_test
}  // namespace snake
