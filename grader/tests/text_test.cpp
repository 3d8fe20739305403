// Users' bytes as they are shown.
#include "grader/os/text.h"

#include <gtest/gtest.h>

#include <random>

#include "grader/report/terminal.h"

namespace grader {
namespace text_test {

using namespace std::literals;

TEST(Text, PrintableKeepsOrdinaryText) {
    EXPECT_EQ(printable("a b/뱀 🐍 \\n"), "a b/뱀 🐍 \\n");
}

TEST(Text, PrintableSpellsOutWhatCouldSteerOrHide) {
    EXPECT_EQ(printable("\x1b[2J\r\n\0\x7f"sv), R"(\x1b[2J\x0d\x0a\x00\x7f)");
    EXPECT_EQ(printable("\xc2\x9b"), R"(\u009b)");
    EXPECT_EQ(printable("\xef\xbb\xbfx"), R"(\ufeffx)");
    EXPECT_EQ(printable(std::string{'\xe2', '\x80', '\xae'}), R"(\u202e)");
}

TEST(Text, PrintableSpellsOutInvalidUtf8) {
    EXPECT_EQ(printable("\xb9\xec"), R"(\xb9\xec)");                  // CP949.
    EXPECT_EQ(printable("\xc0\xaf"), R"(\xc0\xaf)");                  // Too long a form.
    EXPECT_EQ(printable("\xed\xa0\x80"), R"(\xed\xa0\x80)");          // A surrogate.
    EXPECT_EQ(printable("\xf4\x90\x80\x80"), R"(\xf4\x90\x80\x80)");  // Past U+10FFFF.
    EXPECT_EQ(printable("\xeb\xb1"), R"(\xeb\xb1)");                  // Cut short.
}

TEST(Text, PrintableIsStableOnRandomBytes) {
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        std::string bytes(random() % 12, 0);
        for (char& byte : bytes) byte = static_cast<char>(random());
        const std::string text = printable(bytes);
        ASSERT_EQ(printable(text), text);
        for (const unsigned char byte : text) ASSERT_GE(byte, 0x20);
    }
}

TEST(Text, ShorteningSplitsNoCharacter) {
    EXPECT_EQ(start_of("abc", 3), "abc");
    EXPECT_EQ(end_of("abc", 3), "abc");
    EXPECT_EQ(start_of("가나다", 5), "가...");
    EXPECT_EQ(end_of("가나다", 5), "...다");
    EXPECT_EQ(start_of("가", 1), "...");
}

TEST(Text, KoreanTakesTwoColumnsInEitherNormalForm) {
    EXPECT_EQ(width_of("뱀.c"), 4U);
    EXPECT_EQ(width_of("\u1107\u1162\u11b7.c"), 4U);  // As macOS names files.
    EXPECT_EQ(cut_to_width("a가나", 4), "a가");
    EXPECT_EQ(cut_to_width("a가나", 5), "a가나");
}

TEST(Text, LinesLoseTheirEndings) {
    EXPECT_EQ(lines_of("a\r\n\nb"), (std::vector{"a"sv, ""sv, "b"sv}));
    EXPECT_EQ(lines_of("a\n"), std::vector{"a"sv});
    EXPECT_TRUE(lines_of("").empty());
}

TEST(NearestMatch, ForgivesSlipsButDoesNotGuess) {
    const std::vector<std::string> keys{"name", "license", "limits", "validator_flags"};
    EXPECT_EQ(nearest_match("licence", keys), "license");
    EXPECT_EQ(nearest_match("NMAE", keys), "name");
    EXPECT_EQ(nearest_match("time_limit", keys), "");
    EXPECT_EQ(nearest_match("validator-flag", keys), "validator_flags");
    EXPECT_EQ(nearest_match("", keys), "");
    EXPECT_EQ(nearest_match(std::string(1 << 20, 'a'), keys), "");
}

TEST(NarrowTerminal, LinesBreakBetweenWords) {
    EXPECT_EQ(wrap_lines("Run: snakejudge stress a.c", 10, 2), "Run: snakejudge stress a.c\n");
    EXPECT_EQ(wrap_lines(" \x1b[33mhint:\x1b[0m one two three\nunbreakable_word\n", 10, 2),
              " \x1b[33mhint:\x1b[0m one\n  two\n  three\nunbreakable_word\n");
}

TEST(ShellWord, IsQuotedOnlyAsMuchAsItMustBe) {
    EXPECT_EQ(shell_word("class/a-1.cpp"), "class/a-1.cpp");
    EXPECT_EQ(shell_word("it's $x"), R"('it'\''s $x')");
    EXPECT_EQ(shell_word("a\x1b'"), R"($'a\x1b\x27')");
}

}  // namespace text_test
}  // namespace grader
