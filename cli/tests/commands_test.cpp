// The command line as a whole, gen and solve.
#include <gmock/gmock.h>

#include "cli/command.h"
#include "cli/tests/invoke.h"
#include "generator/strategies.h"
#include "grader/judge/test_set.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using grader::Scratch;
using testing::HasSubstr;
using testing::StartsWith;
using Words = std::vector<std::string>;

constexpr const char* sample = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";

// Checks that each input is byte-clean and each answer right, and returns how many there are.
std::size_t sound_cases_in(const fs::path& folder) {
    const grader::TestSet tests = grader::tests_in_folder(folder);
    for (const grader::TestCase& test : tests.cases) {
        const snake::Reading reading = snake::read_game(load(test.input));
        EXPECT_TRUE(reading.diagnostics.empty()) << test.name;
        EXPECT_EQ(load(test.answer), std::to_string(solve(reading.game.value()).time) + '\n');
    }
    return tests.cases.size();
}

TEST(CommandLine, EachHelpFitsAScreenAndHasExamples) {
    std::vector<Words> calls{{"--help"}, {"solve", "-h"}};
    for (const Command& command : all_commands()) calls.push_back({command.name, "--help"});
    for (const Words& words : calls) {
        const Reply reply = invoke({words});
        EXPECT_EQ(reply.exit_code, 0);
        EXPECT_THAT(reply.out, HasSubstr("Examples:\n  snakejudge "));
        const auto lines = grader::lines_of(reply.out);
        EXPECT_LE(lines.size(), 32U);
        for (const std::string_view line : lines) EXPECT_LE(line.size(), 80U) << line;
    }
}

TEST(CommandLine, MistakesAreNamedAndExitWith2) {
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{}, "Usage:"},
        {{"\x1b[2J"}, "snakejudge: unknown command '\\x1b[2J'"},
        {{"gen", "--see", "1"}, "'--see'"},
        {{"gen", "7"}, "expected a flag, found '7'"},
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

TEST(Gen, TheSeedDecidesTheGame) {
    const std::string game = invoke({{"gen"}}).out;
    EXPECT_TRUE(snake::read_game(game).diagnostics.empty());
    EXPECT_EQ(invoke({{"gen", "--seed", "1"}}).out, game);
    EXPECT_NE(invoke({{"gen", "--seed", "18446744073709551615"}}).out, game);
}

TEST(Gen, EveryStrategyIsListedAndObeysTheSize) {
    const std::string help = invoke({{"gen", "--help"}}).out;
    for (const generator::Strategy& strategy : generator::strategies()) {
        const std::string name(strategy.name);
        EXPECT_THAT(help, HasSubstr("\n  " + name + ' '));
        EXPECT_THAT(invoke({{"gen", "--strategy", name, "--size", "17"}}).out, StartsWith("17\n"));
    }
}

TEST(Gen, MoreCasesExtendAFolder) {
    const Scratch scratch;
    const fs::path folder = scratch.path() / "new/tests";
    ASSERT_EQ(invoke({{"gen", "--count", "3", "--out", folder}}).exit_code, 0);
    ASSERT_EQ(invoke({{"gen", "--count", "30", "--out", folder}}).exit_code, 0);
    EXPECT_EQ(sound_cases_in(folder), 30U);
    EXPECT_EQ(scratch.read("new/tests/0001-mix.in"), invoke({{"gen"}}).out);
}

TEST(Gen, MeetsAnOrder) {
    const Reply reply = invoke({{"gen", "--size", "20", "--apples", "40", "--turns", "60",
                                 "--ending", "tail", "--answer", "500"}});
    const snake::Game game = snake::read_game(reply.out).game.value_or(snake::Game{});
    ASSERT_EQ(game.size, 20) << reply.err;
    EXPECT_EQ(game.apples.size(), 40U);
    EXPECT_EQ(game.turns.size(), 60U);
    EXPECT_EQ(solve(game).ending, snake::Ending::tail);
    EXPECT_EQ(solve(game).time, 500);
}

TEST(Gen, OrdersShareAFolder) {
    const Scratch scratch;
    for (const char* answer : {"7", "77"}) {
        invoke({{"gen", "--answer", answer, "--count", "3", "--out", scratch.path()}});
    }
    EXPECT_EQ(sound_cases_in(scratch.path()), 6U);
    EXPECT_EQ(scratch.read("0003-mix-t77.ans"), "77\n");
}

TEST(Gen, TellsAnImpossibleOrderFromAFailedSearch) {
    const Scratch scratch;
    const fs::path folder = scratch.path() / "new";
    const Reply impossible = invoke({{"gen", "--turns", "2", "--ending", "body", "--out", folder}});
    EXPECT_EQ(impossible.exit_code, 2);
    EXPECT_THAT(impossible.err, HasSubstr("impossible: a snake needs 3 turns"));
    const Reply failed =
        invoke({{"gen", "--strategy", "hook", "--answer", "9999", "--out", folder}});
    EXPECT_EQ(failed.exit_code, 2);
    EXPECT_THAT(failed.err, HasSubstr("--strategy hook, though one may exist"));
    EXPECT_FALSE(fs::exists(folder));
}

TEST(Gen, WritesASuiteAndPointsOutOtherCases) {
    const Scratch scratch;
    const Call call{{"gen", "--suite", "--count", "10", "--out", scratch.path()}};
    const Reply first = invoke(call);
    ASSERT_EQ(first.exit_code, 0) << first.err;
    EXPECT_THAT(first.err, testing::Not(HasSubstr("warning")));
    EXPECT_EQ(sound_cases_in(scratch.path()), 10U);
    const grader::TestSet tests = grader::tests_in_folder(scratch.path());
    EXPECT_EQ(load(tests.cases.front().input), sample);
    for (const grader::TestCase& test : tests.cases) {
        EXPECT_THAT(scratch.read(test.name + ".desc"), testing::MatchesRegex("[^\n]+\n"));
    }

    scratch.write("mine.in", sample);
    const Reply second = invoke(call);
    EXPECT_EQ(second.exit_code, 0);
    EXPECT_THAT(second.err, HasSubstr("also holds 1 case not of this suite"));
}

TEST(Gen, OverwritesNothing) {
    const Scratch scratch;
    scratch.write("0002-mix.in", "mine");
    const Reply reply = invoke({{"gen", "--count", "3", "--out", scratch.path()}});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("0002-mix.in: exists with other contents"));
    EXPECT_EQ(scratch.read("0002-mix.in"), "mine");
    EXPECT_FALSE(fs::exists(scratch.path() / "0001-mix.in"));
}

// After a change to the generator, run scripts/update-suite.
TEST(BuiltInSuite, IsWhatTheDefaultSeedGives) {
    const Scratch scratch;
    ASSERT_EQ(invoke({{"gen", "--suite", "--out", scratch.path()}}).exit_code, 0);
    const auto fresh = grader::tests_in_folder(scratch.path()).cases;
    const auto committed = grader::tests_in_folder(SOURCE_DIR "/data/snake/data").cases;
    ASSERT_EQ(sound_cases_in(SOURCE_DIR "/data/snake/data"), fresh.size());
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        EXPECT_EQ(load(committed[i].input), load(fresh[i].input)) << committed[i].name;
        if (committed[i].name.starts_with("sample/")) continue;
        EXPECT_EQ(committed[i].name, "secret/" + fresh[i].name);
        EXPECT_EQ(grader::read_file(SOURCE_DIR "/data/snake/data/" + committed[i].name + ".desc",
                                    grader::mib),
                  scratch.read(fresh[i].name + ".desc"));
    }
}

TEST(Solve, ReadsFilesAndStandardInput) {
    const Scratch scratch;
    const fs::path file = scratch.write("1.in", sample);
    EXPECT_EQ(invoke({{"solve"}, sample}).out, "9\n");
    const Reply reply = invoke({{"solve", file, "-", file}, "\ufeff2 0\r\n1\t5 d "});
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_EQ(reply.out, "9\n2\n9\n");
    EXPECT_EQ(reply.err, "");
}

TEST(Solve, NamesEveryBadFileAndKeepsAnswersInLineWithFiles) {
    const Scratch scratch;
    scratch.write("good.in", sample);
    scratch.write("bad.in", "6\n0\n1\n3 R\n");
    const Reply reply = invoke({.arguments = {"solve", "good.in", "bad.in", "good.in", "absent.in"},
                                .directory = scratch.path()});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_EQ(reply.out, "9\n");
    EXPECT_THAT(reply.err, StartsWith("bad.in:4:3: expected"));
    EXPECT_THAT(reply.err, HasSubstr("absent.in: cannot read"));
}

TEST(Solve, RefusesEndlessInput) {
    const Reply reply = invoke({.arguments = {"solve"}, .stdin_file = "/dev/zero"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, StartsWith("<stdin>:1:1: "));
}

}  // namespace
}  // namespace cli
