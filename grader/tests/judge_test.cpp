// Scheduling the runs of solutions on cases.
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "grader/judge/case_loader.h"
#include "grader/judge/grade.h"
#include "grader/judge/workers.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Workers, TheFirstExceptionStopsAllAndIsRethrown) {
    std::atomic<int> started = 0;
    std::atomic<int> stopped = 0;
    const auto work = [&](const std::stop_token& stop) {
        if (++started == 4) throw std::runtime_error("first");
        while (!stop.stop_requested()) std::this_thread::yield();
        ++stopped;
        throw std::runtime_error("later");
    };
    EXPECT_EQ(failure_of([&] { run_workers(4, work); }), "first");
    EXPECT_EQ(stopped, 3);
}

// Twelve cases that ask for their input back.
struct Grading : testing::Test {
    Grading() {
        for (int i = 1; i <= 12; ++i) {
            const std::string line = std::to_string(i) + '\n';
            cases.push_back({std::to_string(i), {.bytes = line}, {.bytes = line}});
        }
    }

    void add(const std::string& script) {
        solutions.push_back(scratch.write_executable(std::to_string(solutions.size()),
                                                     "#!/bin/sh\nread n\n" + script));
    }

    // For each solution, the first letter of each case's verdict.
    std::vector<std::string> letters(const GradeOptions& options) {
        Progress progress;
        std::vector<std::string> rows;
        for (const Submission& each : grade(solutions, cases, options, compiler, progress)) {
            rows.emplace_back();
            for (const CaseResult& run : each.cases) rows.back() += name_of(run.ruling.verdict)[0];
        }
        EXPECT_EQ(progress.settled_cases, solutions.size() * cases.size());
        EXPECT_EQ(progress.finished_solutions, solutions.size());
        return rows;
    }

    Scratch scratch;
    Compiler compiler;
    std::vector<fs::path> solutions;
    std::vector<TestCase> cases;
};

TEST_F(Grading, TheResultDoesNotDependOnJobs) {
    add("echo $n");
    // Later cases fail sooner than the first failing one.
    add("case $n in 3) sleep 0.2;; 5|6) exit 1;; *) echo $n;; esac");
    add("");
    for (const int jobs : {1, 2, 8}) {
        EXPECT_THAT(letters({.jobs = jobs}), ElementsAre("AAAAAAAAAAAA", "AAW", "W"));
        EXPECT_THAT(letters({.jobs = jobs, .all_cases = true}),
                    ElementsAre("AAAAAAAAAAAA", "AAWARRAAAAAA", "WWWWWWWWWWWW"));
    }
}

TEST_F(Grading, OneSolutionUsesEveryJob) {
    // Each job has a spawner of its own, which is the parent of its runs.
    add("sleep 0.1; echo parent$PPID");
    Progress progress;
    const auto graded = grade(solutions, cases, {.jobs = 3, .all_cases = true}, compiler, progress);
    std::set<std::string> parents;
    for (const CaseResult& run : graded.at(0).cases) parents.insert(run.excerpts.value().output);
    EXPECT_EQ(parents.size(), 3U);
}

TEST_F(Grading, OnlyExcerptsOfAFailureAreKept) {
    add("[ $n = 1 ] && echo 1 && exit; seq 100000; seq 100000 >&2");
    Progress progress;
    const auto runs = grade(solutions, cases, {}, compiler, progress).at(0).cases;
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_FALSE(runs[0].excerpts);
    const Excerpts& kept = runs[1].excerpts.value();
    EXPECT_EQ(kept.input + kept.expected, "2\n2\n");
    EXPECT_THAT(kept.output, testing::StartsWith("1\n2\n"));
    EXPECT_THAT(kept.errors, testing::EndsWith("100000\n"));
    EXPECT_LT(kept.output.size() + kept.errors.size(), 3 * excerpt_bytes);
}

TEST_F(Grading, AFailureOfTheToolWakesWaitingJobs) {
    add("echo $n");
    cases[5].input = {.file = scratch.path() / "vanished"};
    EXPECT_THAT(failure_of([&] { letters({.jobs = 6}); }), HasSubstr("vanished"));
}

}  // namespace
}  // namespace grader
