// The default comparison of an output with the answer, and its flags.
#include "grader/judge/tokens.h"

#include <gmock/gmock.h>

#include "grader/os/text.h"
#include "grader/tests/outcomes.h"

namespace grader {
namespace tokens_test {

using namespace std::literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string compared(std::string_view flags, std::string_view answer, std::string_view output) {
    return said(compare_tokens(answer, output, parse_comparison(pieces_of(flags, " "))));
}

TEST(Tokens, SpacingAndCaseDoNotMatter) {
    for (const char* output : {"9", "9 \n", "9\r\n", "\n\t\v\f 9\n\n"}) {
        EXPECT_EQ(said(compare_tokens("9\n", output)), "AC") << output;
    }
    EXPECT_EQ(said(compare_tokens("Yes\n1 2\n", "YES 1\n2")), "AC");
    EXPECT_EQ(said(compare_tokens("", " \n")), "AC");
}

TEST(Tokens, EveryOtherByteMatters) {
    for (const auto output : {"9\0x"sv, "9\0"sv, "09"sv, "9.0"sv, "99"sv, "9\xa0"sv, "9\x1c"sv}) {
        EXPECT_EQ(compare_tokens("9\n", output).verdict, Verdict::wrong_answer) << output;
    }
    EXPECT_EQ(compare_tokens("99", "9").verdict, Verdict::wrong_answer);
    EXPECT_EQ(compare_tokens("[", "{").verdict, Verdict::wrong_answer);
    EXPECT_EQ(compare_tokens("É", "é").verdict, Verdict::wrong_answer);
}

TEST(Tokens, TheMessageShowsTheFirstDifference) {
    EXPECT_EQ(said(compare_tokens("4\n", "5\n")), "WA expected 4, found 5");
    EXPECT_EQ(said(compare_tokens("4\n", "\n")), "WA expected 4, found no output");
    EXPECT_EQ(said(compare_tokens("4\n", "4 4")), "WA extra output after the answer: 4");
    EXPECT_EQ(said(compare_tokens("1 2", "1 3")), "WA token 2: expected 2, found 3");
    EXPECT_EQ(said(compare_tokens("1 2", "1")),
              "WA token 2: expected 2, found the end of the output");
    EXPECT_EQ(said(compare_tokens("9", "9\0\xff"sv)), R"(WA expected 9, found 9\x00\xff)");
}

TEST(Tokens, LongTokensAreShownWhereTheyDiffer) {
    const std::string same(5000, '0');
    const std::string message = compare_tokens(same + "a" + same, same + "b" + same).message;
    EXPECT_THAT(message, AllOf(HasSubstr("0a0"), HasSubstr("0b0")));
    EXPECT_LT(message.size(), 120U);
}

TEST(Comparison, CaseCountsOnlyIfAsked) {
    EXPECT_EQ(compared("case_sensitive", "Yes", "YES"), "WA expected Yes, found YES");
    EXPECT_EQ(compared("case_sensitive", "Yes\n", " Yes"), "AC");
    EXPECT_EQ(compared("space_change_sensitive", "Yes\n", "YES\n"), "AC");
    EXPECT_EQ(compared("case_sensitive float_tolerance 0", "1e2", "1E2"), "AC");
}

TEST(Comparison, EveryRunOfWhitespaceCountsIfAsked) {
    const auto with = [](auto output) {
        return compared("space_change_sensitive", "1 2\n", output);
    };
    EXPECT_EQ(with("1 2\n"), "AC");
    EXPECT_EQ(with(" 1 2\n"), R"(WA whitespace before token 1: expected none, found " ")");
    EXPECT_EQ(with("1\t2\n"), R"(WA whitespace before token 2: expected " ", found "\t")");
    EXPECT_EQ(with("1 2"), R"(WA whitespace at the end: expected "\n", found none)");
    EXPECT_EQ(with("1 2\r\n"), R"(WA whitespace at the end: expected "\n", found "\r\n")");
    EXPECT_EQ(compared("space_change_sensitive float_tolerance 1", "1 2\n", "1.5 2.00\n"), "AC");
}

TEST(Comparison, EitherToleranceSuffices) {
    const std::string absolute = "float_absolute_tolerance 0.5 ";
    const std::string relative = "float_relative_tolerance 0.01 ";
    EXPECT_EQ(compared(absolute, "0", "-.5"), "AC");
    EXPECT_EQ(compared(absolute, "1000", "1001"),
              "WA expected 1000, found 1001 (off by 1, where 0.5 is allowed)");
    EXPECT_EQ(compared(relative, "-1000", "-1010"), "AC");
    EXPECT_THAT(compared(relative, "0", "1e-30"), StartsWith("WA"));
    // It is relative to the answer, not to the output.
    EXPECT_THAT(compared(relative, "99", "100"), StartsWith("WA"));
    EXPECT_EQ(compared(absolute + relative, "0 1000", "0.4 1009"), "AC");
    EXPECT_EQ(compared("float_tolerance 0.01", "0 1000", "0.01 1009"), "AC");
}

TEST(Comparison, ADifferenceOfExactlyTheToleranceIsWithinIt) {
    for (int whole = 0; whole < 2000; ++whole) {
        const std::string answer = std::to_string(whole) + ".3";
        EXPECT_EQ(compared("float_absolute_tolerance 1e-6", answer, answer + "00001"), "AC");
        EXPECT_NE(compared("float_absolute_tolerance 1e-6", answer, answer + "000010001"), "AC");
    }
}

TEST(Comparison, OnlyDecimalsAreNumbers) {
    for (const char* output : {"16", "+16.", "016.0", ".16e2", "160E-1", "1.6e+1"}) {
        EXPECT_EQ(compared("float_tolerance 0", "16", output), "AC") << output;
    }
    for (const char* output :
         {"0x10", "inf", "nan", "16e", "16f", "1,6", ".", "-", "e1", "1e99999", "16 16", ""}) {
        EXPECT_THAT(compared("float_tolerance 1e9", "16", output), StartsWith("WA")) << output;
    }
    EXPECT_EQ(compared("float_tolerance 1", "inf NaN 1e99999", "INF nan 1e99999"), "AC");
    EXPECT_THAT(compared("float_tolerance 1", "0x10", "16"), StartsWith("WA"));
    EXPECT_THAT(compared("float_tolerance 1", "1e99999", "1"), StartsWith("WA"));
}

TEST(Comparison, BadFlagsAreNamed) {
    const std::map<std::string, std::string> causes{
        {"exact", "no flag 'exact'"},
        {"float_tolerance", "found none"},
        {"float_tolerance -1", "found '-1'"},
        {"float_tolerance nan", "found 'nan'"},
        {"float_tolerance 1 float_absolute_tolerance 1", "already set"},
        {"float_relative_tolerance 1 float_tolerance 1", "already set"},
        {"float_relative_tolerance 1 float_relative_tolerance 1", "already set"}};
    for (const auto& each : causes) {
        EXPECT_THAT([&] { compared(each.first, "", ""); }, throws(each.second));
    }
}

}  // namespace tokens_test
}  // namespace grader
