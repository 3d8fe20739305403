#include "grader/input/checktestdata.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <future>
#include <string>
#include <vector>

#include "grader/os/text.h"

namespace grader {
namespace checktestdata_test {

std::string outcome_of(const std::string& program, const std::string& input, double seconds = 60) {
    try {
        const CtdResult result = Checktestdata(program).check(input, seconds);
        if (result.kind == CtdResult::Kind::valid) return "valid";
        if (result.kind == CtdResult::Kind::fault) {
            return fmt::format("fault in line {}: {}", result.program_line, result.cause);
        }
        return fmt::format("{}:{}: expected {}, found {} (line {})", result.line, result.column,
                           result.expected, result.found, result.program_line);
    } catch (const CtdError& error) {
        return std::string("refused at ") + error.what();
    }
}

std::string copies(std::size_t count, const std::string& text) {
    return replaced(std::string(count, '.'), ".", text);
}

struct Row {
    std::string program;
    std::string input;
    std::string outcome;  // A part of it.
};

void expect_outcomes(const std::vector<Row>& rows) {
    for (const Row& row : rows) {
        EXPECT_THAT(outcome_of(row.program, row.input), testing::HasSubstr(row.outcome))
            << start_of(row.program, 200);
    }
}

const std::string distinct =
    "INT(0, 9, n) NEWLINE\nREPI(i, n, SPACE) INT(-5, 10^9, a[i]) END NEWLINE\nASSERT(UNIQUE(a))";

TEST(Checktestdata, AMismatchSaysWhereAndWhat) {
    expect_outcomes({
        {distinct, "2\n-5 1000000000\n", "valid"},
        {distinct, "0\n\n", "valid"},
        {distinct, "2\n7 -6\n",
         "2:3: expected an integer from -5 to 1000000000, found \"-6\" (line 2)"},
        {distinct, "3\n7 8 7\n",
         "3:1: expected ASSERT(UNIQUE(a)) to hold, found 7 in both a[0] and a[2] (line 3)"},
        {distinct, "2\n7", "2:2: expected a space, found the end of the input"},
        {distinct, "1\n7\n\n", "3:1: expected the end of the input, found a line break"},
        {distinct, "1\r\n7\r\n", "1:2: expected a line break, found a carriage return"},
        {distinct, std::string(byte_order_mark) + "0\n\n", "found a byte order mark"},
        {distinct, "01\n", "leading zero"},
        {distinct, "-0\n", "zero takes no sign"},
        {distinct, "\x1b[2J", "found \"\\x1b[2J\""},
        {distinct, std::string(400'000, '9'), "expected an integer from 0 to 9"},
        {"INT(1, 9, n) INT(n, 4)", "5", "expected an integer from 5 to 4"},
        {"SET(n = 5) ASSERT(n > 1 && n < 3)", "", "found 5 > 3"},
        {"STRING(\"a\\tb\\101\\\n\\q\")", "a\tbA\\q", "valid"},
        {"\xef\xbb\xbfSTRING(\"a\r\n\") # Saved on Windows.\r\n", "a\n", "valid"},
        {"WHILEI(i, !ISEOF, SPACE) IF(MATCH(\"xy\")) REGEX(\".\") ELSE INT(i, i) END END "
         "ASSERT(i == 3)",
         "0 y 2", "valid"},
    });
}

TEST(Checktestdata, FloatsAreReadExactly) {
    expect_outcomes({
        {"FLOAT(0, 0.1)", "0.100000000000000000000000000000", "valid"},
        {"FLOAT(0, 0.1)", "0.100000000000000000000000000001", "a number from 0 to 0.1,"},
        {"FLOAT(0, 1)", "1e99999999999999999999", "expected a number"},
        {"FLOAT(0, 1)", "0e99999999999999999999", "valid"},
        {"FLOAT(0, 1)", "1.", "no digit after the point"},
        {"FLOAT(0, 99, x, FIXED)", "1e1", "1:2: expected the end"},
        {"FLOAT(0, 99, x, SCIENTIFIC)", "10", "in scientific notation"},
        {"FLOATP(0, 99, 1, 2, x) ASSERT(x == 12.5)", "1.25E+1", "valid"},
        {"FLOATP(0, 99, 1, 2)", "12.5e0", "one digit from 1 to 9"},
        {"FLOATP(0, 99, 1, 2)", "1.125", "with 1 to 2 decimals"},
    });
}

TEST(Checktestdata, ExpressionsFollowTheLanguage) {
    for (const std::string test : {
             "-7/2 == -3 && -7%2 == -1 && 7/2.0 == 3.5 && 1/-2.0 < 0",
             "2^3^2 == 64 && -2^2 == -4 && 1+2*3 == 7 && 5-2-1 == 2",
             "0.1+0.2 == 0.3 && 1/3.0*3 == 1 && 1e-30*10^30 == 1",
             "2^63-1+1 == 9223372036854775808 && -2^63/-1 == 2^63",
             "(10^40+7)%10^20 == 7 && (-1)^(2^64-1) == -1",
             "!(1 == 1 || 1 == 1 && 1 == 2)",
             "!1 == 1 || (1+1) >= 2",
             "1 == 1 || 1/0 == 1",
             "\"ab\" < \"b\" && STRLEN(\"ab\") <= 2",
         }) {
        EXPECT_EQ(outcome_of("ASSERT(" + test + ")", ""), "valid") << test;
        EXPECT_THAT(outcome_of("ASSERT(!(" + test + "))", ""), testing::HasSubstr("to hold"));
    }
}

TEST(Checktestdata, ArraysTakeAnyIndex) {
    expect_outcomes({
        {"SET(a[5] = 1) REPI(i, 7) SET(a[i] = i) END ASSERT(a[5] == 5 && UNIQUE(a))", "", "valid"},
        {"SET(a[1,23] = 1, a[12,3] = 2, a[10^30] = 3, a[-1] = 4) ASSERT(UNIQUE(a))", "", "valid"},
        {"SET(a[0] = 2^64-2^64+1, a[1,1] = 1.0) ASSERT(UNIQUE(a))", "", "a[0] and a[1,1]"},
        {"SET(x[0] = 1, y[0] = 2, x[1] = 1, y[1] = 3) ASSERT(UNIQUE(x, y))", "", "valid"},
        {"SET(x[0] = 1, y[0] = 2, y[1] = 3) ASSERT(UNIQUE(x, y))", "", "found no x[1]"},
        {"SET(a[0] = 1) ASSERT(INARRAY(1, a)) SET(a[0] = 2) ASSERT(INARRAY(2, a))\n"
         "ASSERT(INARRAY(1, a))",
         "", "found 1 not in a (line 2)"},
        {"SET(a[0] = 1) UNSET(a) ASSERT(!INARRAY(1, a))", "", "valid"},
    });
}

TEST(Checktestdata, PatternsArePosixWithAnyCount) {
    expect_outcomes({
        {"REGEX(\"a|ab\")", "ab", "valid"},
        {"REGEX(\"b\")", "ab", "1:1: expected a match of \"b\""},
        {"REGEX(\"a.{3}\")", std::string("a\n\xff\0", 4), "valid"},
        {"REGEX(\"[][/\\\\]+[[:digit:]]\\.\")", "[\\/]7.", "valid"},
        {"REGEX(\"[ab]{2,1000000}\")", std::string(5000, 'a'), "valid"},
        {"REGEX(\"[ab]{2,1000000}\")", "a", "expected a match"},
        {"REGEX(\"x(ab){1,1500}\")", "x" + copies(1501, "ab"), "1:3002: expected the end"},
        {"REGEX(\"(a{1,50} ){50}\")", copies(50, "aaaa "), "valid"},
        {"REGEX(\"a|a*b\") REGEX(\"a{299}c\")", std::string(300, 'a') + "c", "valid"},
        {"REGEX(\"a*$\")", std::string(128, 'a') + "b", "expected a match"},
        {"SET(p = \"xy{0}z?\") REGEX(p, s) ASSERT(s == \"x\")", "x", "valid"},
    });
}

TEST(Checktestdata, AFaultyTextIsRefusedWithItsPlace) {
    expect_outcomes({
        {"SPACE\n  INT(1 2)", "", "refused at 2:9: expected \",\", found \"2\""},
        {"INT(1, 2, N)", "", "refused at 1:11: expected a variable"},
        {"SPACE REP(2) SPACE", "", "refused at 1:7: this REP has no END"},
        {"REP(2, IF(ISEOF)) END", "", "refused at 1:8"},
        {"ASSERT(1)", "", "refused at 1:8: expected a test"},
        {"ASSERT(1 < 2 < 3)", "", "expected a value"},
        {"STRING(\"a)", "", "refused at 1:8: this string has no closing quote"},
        {"REGEX(\"(a\")", "", "refused at 1:7: the pattern \"(a\" cannot be used"},
        {"REGEX(\"\\d\")", "", "POSIX patterns have no \\d"},
        {"REGEX(\"((a{1000}){1000}){1000}\")", "", "too large"},
        {"SET(a = " + std::string(9999, '('), "", "levels deep"},
        {"SET(a = 1" + copies(9999, "+1") + ")", "", "levels deep"},
        {copies(9999, "REP(1)"), "", "levels deep"},
        {std::string(300'000, ' '), "", "larger than 256 KiB"},
    });
}

TEST(Checktestdata, AFaultWhileRunningIsNotAMismatch) {
    expect_outcomes({
        {"SPACE\nINT(1, n)", " x", "fault in line 2: n is not set"},
        {"ASSERT(UNIQUE(typo))", "", "fault in line 1: typo is not set"},
        {"SET(n = 2) WHILE(2/n > 0)\nSET(n = n-1) END", "", "fault in line 1: division by zero"},
        {"INT(0, 1.5)", "1", "fault in line 1: an integer is needed"},
        {"FLOAT(0, \"1\")", "x", "fault in line 1: a number is needed"},
        {"ASSERT(\"1\" == 1)", "", "fault in line 1: \"1\" is a string"},
        {"INT(10, 1)", "5", "fault in line 1: the lower bound is above"},
        {"REP(-1) END", "", "fault in line 1: a count must be"},
        {"SET(a = 9^999999999999)", "", "fault in line 1: a number needs more"},
        {"FLOAT(0, 1)", "1e-999999999", "fault in line 1: a number needs more"},
        {"SET(a[10^2000] = 1)", "", "fault in line 1: an index is longer"},
        {"REPI(i, 10^9) SET(a[i] = 2^100000) END", "", "fault in line 1: the variables take more"},
    });
    EXPECT_EQ(outcome_of("WHILE(ISEOF) END", "", 0.01),
              "fault in line 1: the check takes more than 0.01 s of CPU time");
}

TEST(Checktestdata, ThreadsShareAProgram) {
    const Checktestdata program("REGEX(\"(ab)*\", s) INT(STRLEN(s), STRLEN(s))");
    std::vector<std::future<int>> threads;
    threads.reserve(4);
    for (int thread = 0; thread < 4; ++thread) {
        threads.push_back(std::async(std::launch::async, [&program] {
            int valid = 0;
            for (int n = 0; n < 200; ++n) {
                const std::string input = copies(n, "ab") + std::to_string(2 * n + n % 2);
                valid += program.check(input, 60).kind == CtdResult::Kind::valid;
            }
            return valid;
        }));
    }
    for (std::future<int>& thread : threads) EXPECT_EQ(thread.get(), 100);
}

}  // namespace checktestdata_test
}  // namespace grader
