// The command line as a whole: help, mistakes and lost output.
#include <gmock/gmock.h>

#include "cli/command.h"
#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace commands_test {

using grader::Scratch;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

constexpr const char* sample = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";

TEST(CommandLine, EachHelpFitsAScreenAndHasExamples) {
    std::vector<Words> calls{{"--help"}, {"solve", "-h"}};
    for (const Command& command : all_commands()) calls.push_back({command.name, "--help"});
    for (const Words& words : calls) {
        const Reply reply = invoke({words});
        EXPECT_EQ(reply.exit_code, 0);
        EXPECT_THAT(reply.out, HasSubstr("Examples:\n  snakejudge "));
        const auto lines = grader::lines_of(reply.out);
        EXPECT_LE(lines.size(), 36U);
        for (const std::string_view line : lines) EXPECT_LE(line.size(), 80U) << line;
    }
}

TEST(CommandLine, EachHelpFitsATerminalOf24RowsWithAllItsFlags) {
    for (const Command& command : all_commands()) {
        const std::string shown = on_terminal({{command.name, "--help"}}, 24, 80);
        EXPECT_LT(grader::lines_of(shown).size(), 24U) << shown;
        EXPECT_THAT(shown, HasSubstr("Examples:"));
        for (const Flag& flag : command.flags) EXPECT_THAT(shown, HasSubstr("  --" + flag.name));
    }
    EXPECT_THAT(on_terminal({{"gen", "--help"}}, 50, 80), HasSubstr("Strategies:"));
}

TEST(CommandLine, PrintsTheVersion) {
    const Reply reply = invoke({{"--version"}});
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_THAT(reply.out, testing::MatchesRegex("snakejudge [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST(CommandLine, SuggestsTheNearestCommandOrFlag) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
        {{"grdae"}, "grade"},
        {{"generate"}, "gen"},
        {{"help", "grade"}, "--help"},
        {{"gen", "--strategy", "sprial"}, "spiral"},
        {{"export", "--format", "katis"}, "kattis"},
        {{"--verison"}, "--version"},
        {{"grade", "--test", "x"}, "--tests"},
        {{"stress", "--time=2"}, "--time-limit"},
        {{"gen", "--sede", "2"}, "--seed"}};
    for (const auto& [words, meant] : slips) {
        const Reply reply = invoke({words});
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr("did you mean '" + meant + "'?"));
    }
    EXPECT_THAT(invoke({{"frobnicate"}}).err, testing::Not(HasSubstr("did you mean")));
}

TEST(CommandLine, MistakesAreNamedAndExitWith2) {
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{}, "Usage:"},
        {{"\x1b[2J"}, "snakejudge: unknown command '\\x1b[2J'"},
        {{"gen", "--see", "1"}, "'--see'"},
        {{"gen", "7"}, "or a problem.xml, found '7'"},
        {{"gen", "--seed"}, "'--seed'"},
        {{"gen", "--seed", "-1"}, "--seed: expected a whole number from 0 to"},
        {{"gen", "--seed", "18446744073709551616"}, "--seed: expected"},
        {{"gen", "--seed", "1", "--seed", "2"}, "--seed is given twice"},
        {{"gen", "--size", "101"}, "--size: expected a whole number from 2 to 100, found '101'"},
        {{"gen", "--size=5x"}, "found '5x'"},
        {{"gen", "--strategy", "spirals"}, "spiral, "},
        {{"gen", "--ending", "head"}, "expected wall, body or tail, found 'head'"},
        {{"gen", "--answer", "1"}, "--answer: expected a whole number from 2 to 10000"},
        {{"gen", "--suite"}, "--suite needs --out"},
        {{"gen", "--suite", "--strategy", "mix"}, "leave out --strategy"},
        {{"gen", "--suite", "--answer", "9"}, "leave out --answer"},
        {{"gen", "--count", "2"}, "--count needs --out"},
        {{"gen", "--out", ""}, "--out needs a value"},
        {{"gen", "--out", "-"}, "--out: expected a folder"},
        {{"grade"}, "expected a solution"},
        {{"grade", "a.c", "--json", "--all"}, "--json"},
        {{"grade", "a.c", "--all=yes"}, "'--all'"},
        {{"grade", "a.c", "-j0"}, "--jobs: expected"},
        {{"grade", "a.c", "--time-limit", "nan"}, "--time-limit: expected a number"},
        {{"grade", "a.c", "--time-limit", "1,5"}, "--time-limit: expected a number"},
        {{"grade", "a.c", "--memory-limit", "128M"}, "--memory-limit: expected"},
    };
    for (const auto& [words, message] : mistakes) {
        const Reply reply = invoke({words});
        EXPECT_EQ(reply.exit_code, 2) << message;
        EXPECT_EQ(reply.out, "");
        EXPECT_THAT(reply.err, HasSubstr(message));
    }
}

TEST(CommandLine, TwoDashesEndTheFlags) {
    const Scratch scratch;
    scratch.write("--help", sample);
    EXPECT_EQ(invoke({.arguments = {"solve", "--", "--help"}, .directory = scratch.path()}).out,
              "9\n");
}

TEST(CommandLine, LostOutputIsAnError) {
    const Reply reply = invoke({.arguments = {"gen"}, .stdout_file = "/dev/full"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, StartsWith("snakejudge: standard output: cannot write"));
}

}  // namespace commands_test
}  // namespace cli
