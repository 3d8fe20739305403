// The parts of stress testing, on a problem of their own: to print the number that is read.
#include <gmock/gmock.h>

#include <set>

#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "grader/stress/general_source.h"
#include "grader/stress/save.h"
#include "grader/stress/steps.h"
#include "grader/stress/stress_solutions.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace stress_test {

using testing::AllOf;
using testing::Each;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Not;
StressCase case_of(std::size_t number, bool light = true) {
    const std::string line = std::to_string(number) + '\n';
    return {line, line, "", light};
}

// The cases are 0, 10, 20 and so on. Shrinking tries each smaller number, from 0 up.
struct Stressing : testing::Test {
    Scratch scratch;
    Pool pool{3};
    Progress progress;
    Build build;
    CaseSource problem{.make_case = [](std::size_t index, Job&) { return case_of(10 * index); },
                       .shrink =
                           [](const Failure& failure, std::size_t, Probe& probe) {
                               const auto found =
                                   probe.first_failure(std::stoi(failure.test.input),
                                                       [](auto at, Job&) { return case_of(at); });
                               return found ? case_of(*found) : failure.test;
                           },
                       .diagnose =
                           [](const Counterexample&, Probe&) {
                               return std::vector<Cause>{{"bug", ""}};
                           }};

    Problem plain;
    Toolbox toolbox{plain, pool};

    Judge judge() { return {toolbox, build}; }

    // The script finds the input in $n, and may keep files in the current folder.
    Search search_with(const std::string& script, const SearchBounds& bounds = {.count = 100}) {
        build.program = Program{{.arguments = {"/bin/sh", "-c", "read n\n" + script + "\necho $n"},
                                 .writable = {scratch.path()},
                                 .directory = scratch.path()},
                                {.cpu_seconds = 0.2}};
        return search(judge(), problem, bounds, pool, progress.settled_cases);
    }

    Counterexample investigate_with(const std::string& script) {
        const Search found = search_with(script);
        return investigate(judge(), problem, found, pool, progress);
    }
};

TEST_F(Stressing, ReportsTheFirstFailureThoughALaterOneEndsSooner) {
    const Search found = search_with("[ $n = 40 ] && sleep 0.2; [ $n -ge 40 ] && n=x");
    EXPECT_EQ(found.tried, 5U);
    EXPECT_EQ(found.failure.value().run.outcome.message, "expected 40, found x");
}

TEST_F(Stressing, TriesExactlyTheCountOrTheFewest) {
    const Search counted = search_with("", {.count = 17});
    EXPECT_EQ(counted.tried, 17U);
    EXPECT_FALSE(counted.failure);
    EXPECT_EQ(search_with("", {.count = 1000, .seconds = 0, .fewest = 9}).tried, 9U);
}

TEST_F(Stressing, KeepsTheVerdictWhileShrinking) {
    const Counterexample found = investigate_with("[ $n = 3 ] && exit 1; [ $n -ge 14 ] && n=x");
    EXPECT_EQ(found.first.input, "20\n");
    EXPECT_EQ(found.test.input, "14\n");
    EXPECT_EQ(found.run.excerpts.output, "x\n");
    EXPECT_EQ(found.shrink_tries, 15U);
    EXPECT_FALSE(found.flaky || found.cut_short || found.diagnosis_cut_short);
    EXPECT_EQ(found.causes.value().at(0).name, "bug");
}

TEST_F(Stressing, NotesThatTheDiagnosisRanOutOfTime) {
    problem.diagnose = [](const Counterexample&, Probe& probe) {
        EXPECT_TRUE(probe.out_of_time(0));
        return std::vector<Cause>();
    };
    const Counterexample found = investigate_with("n=x");
    EXPECT_TRUE(found.diagnosis_cut_short);
    EXPECT_FALSE(found.cut_short);
}

TEST_F(Stressing, ConfirmsAHangUnderTheRealLimit) {
    const Counterexample found = investigate_with("while [ $n -ge 4 ]; do :; done");
    EXPECT_EQ(found.test.input, "4\n");
    EXPECT_EQ(found.run.outcome.message, "used more than 0.2 s of CPU time");
    EXPECT_GE(found.run.usage.cpu_ms, 200);
    EXPECT_FALSE(found.flaky);
}

TEST_F(Stressing, FallsBackToAnInputThatFailsAgain) {
    const Counterexample found =
        investigate_with("[ $n = 5 ] && mkdir seen && n=x; [ $n = 20 ] && n=x");
    EXPECT_EQ(found.test.input, "20\n");
    EXPECT_TRUE(found.flaky);
    EXPECT_FALSE(found.causes);
}

TEST_F(Stressing, KeepsAFailureThatNeverRepeatsAndCallsItFlaky) {
    const Counterexample found = investigate_with("[ $n = 20 ] && mkdir seen && n=x");
    EXPECT_EQ(found.test.input, "20\n");
    EXPECT_EQ(found.run.outcome.verdict, Verdict::wrong_answer);
    EXPECT_TRUE(found.flaky);
}

TEST_F(Stressing, PrefersTheHeaviestCaseToATleThatOnlyJustFails) {
    problem.make_case = [](std::size_t index, Job&) { return case_of(10 * index, false); };
    problem.heaviest = case_of(999, false);
    const Counterexample found =
        investigate_with("[ $n = 20 ] && mkdir seen && n=999; while [ $n = 999 ]; do :; done");
    EXPECT_EQ(found.test.input, "999\n");
    EXPECT_EQ(found.shrink_tries, 0U);
    EXPECT_FALSE(found.flaky);
    EXPECT_FALSE(found.causes);
}

TEST_F(Stressing, StartsNoRunOnceTheBudgetIsUsed) {
    search_with("n=x");
    const Judge solution = judge();
    Probe probe(solution, Verdict::wrong_answer, {0, 1, 1}, pool, progress.settled_cases);
    EXPECT_FALSE(probe.first_failure(5, problem.make_case));
    EXPECT_TRUE(probe.run_all(5, problem.make_case).empty());
    EXPECT_TRUE(probe.cut_short());
}

TEST(GeneratorSeed, FitsAnIntAndDiffersBetweenSeeds) {
    EXPECT_EQ(generator_seed(1, 0), 1U);
    EXPECT_EQ(generator_seed(1, 41), 42U);
    std::set<std::uint64_t> all;
    for (const std::uint64_t seed : {0ULL, 1ULL, 2ULL, 3ULL, 1000ULL, 1ULL << 40, ~0ULL}) {
        for (std::size_t index = 0; index < 5000; ++index) all.insert(generator_seed(seed, index));
    }
    EXPECT_EQ(all.size(), 7 * 5000U);
    EXPECT_LT(*all.rbegin(), 1ULL << 31);
}

TEST(SaveCase, AddsEachInputOnceAndReplacesNothing) {
    const Scratch scratch;
    const fs::path folder = scratch.path() / "new" / "tests";
    const fs::path first = save_case(folder, case_of(7));
    EXPECT_THAT(first.filename().native(), MatchesRegex("stress-[0-9a-f]{12}\\.in"));
    EXPECT_EQ(save_case(folder, case_of(7)), first);

    write_file(first, "edited\n");
    const fs::path second = save_case(folder, case_of(7));
    EXPECT_EQ(scratch.read(first), "edited\n");
    EXPECT_EQ(scratch.read(second), "7\n");
    EXPECT_EQ(scratch.read(fs::path(second).replace_extension(".ans")), "7\n");

    const fs::path held = scratch.write(folder / "deep" / "mine.IN", "8\r\n");
    EXPECT_EQ(file_holding(folder, case_of(8)), held);
    EXPECT_EQ(files_below(folder).size(), 5U);
}

TEST(SaveCase, GivesOnePairWhenSeveralSaveAtOnce) {
    const Scratch scratch;
    Pool pool(6);
    pool.scan(120, [&](std::size_t index, Job&) {
        save_case(scratch.path() / "tests", case_of(index / 6));
        return Pool::Next::go_on;
    });
    EXPECT_EQ(files_below(scratch.path() / "tests").size(), 2 * 20U);
}

TEST(StressSummary, DoesNotRuleOutKnownFaultsWhenTimeRanOut) {
    Counterexample found;
    found.causes.emplace();
    found.diagnosis_cut_short = true;
    EXPECT_THAT(explain(found), testing::ElementsAre(HasSubstr("time ran out")));
    found.causes->push_back({"bug", "It is wrong."});
    EXPECT_THAT(explain(found), testing::ElementsAre("Likely cause: It is wrong. [bug]"));
}

TEST(StressSummary, KeepsUsersTextHarmlessAndLongInputsShort) {
    Counterexample found;
    found.test = {"a\tb\x1b[2J\n", "", "from\x1b"};
    found.causes.emplace();
    StressResult result{"my\x1b.py", "python", {Verdict::wrong_answer, "expected 1, found 2"}};
    result.counterexample = found;
    EXPECT_THAT(render_result(result, "", {}, 80),
                AllOf(HasSubstr("\na\tb\\x1b[2J\n"), HasSubstr("no known fault fits"),
                      Not(HasSubstr("\x1b"))));

    result.counterexample->test.input = std::string(100'000, '7') + std::string(999, '\n');
    const std::string text = render_result(result, "", {}, 80);
    EXPECT_THAT(text, HasSubstr("999 lines, 100,999 bytes in all; --out DIR saves it whole"));
    EXPECT_THAT(lines_of(text), Each(testing::SizeIs(testing::Le(80U))));
}

}  // namespace stress_test
}  // namespace grader
