// The gen command, and the suite that is built in.
#include <gmock/gmock.h>

#include "cli/tests/invoke.h"
#include "generator/strategies.h"
#include "grader/problem/test_set.h"
#include "grader/tests/scratch.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli {
namespace gen_test {

namespace fs = std::filesystem;
using grader::Scratch;
using testing::HasSubstr;
using testing::StartsWith;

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

}  // namespace gen_test
}  // namespace cli
