// Scheduling the runs of solutions on cases.
#include <gmock/gmock.h>

#include <set>
#include <thread>

#include "grader/grade/grade.h"
#include "grader/problem/test_set.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace grading_test {

using testing::ElementsAre;
using testing::HasSubstr;

// Twelve cases that ask for their input back.
struct Grading : testing::Test {
    Grading() {
        for (int i = 1; i <= 12; ++i) {
            const std::string line = std::to_string(i) + '\n';
            problem.cases.push_back({std::to_string(i), {.bytes = line}, {.bytes = line}});
        }
    }

    void add(const std::string& script) {
        solutions.push_back(scratch.write_executable(std::to_string(solutions.size()),
                                                     "#!/bin/sh\nread n\n" + script));
    }

    std::vector<Result> graded(int jobs, bool all_cases = false) {
        Pool pool(jobs);
        progress.finished_solutions = 0;
        Toolbox toolbox(problem, pool);
        return grade(toolbox, solutions, {all_cases}, progress).results;
    }

    // For each solution, the first letter of each case's verdict.
    std::vector<std::string> letters(int jobs, bool all_cases = false) {
        std::vector<std::string> rows;
        for (const Result& each : graded(jobs, all_cases)) {
            rows.emplace_back();
            for (const grader::Run& run : each.cases) {
                rows.back() += name_of(run.outcome.verdict)[0];
            }
        }
        EXPECT_EQ(progress.settled_cases, solutions.size() * problem.cases.size());
        EXPECT_EQ(progress.finished_solutions, solutions.size());
        return rows;
    }

    Scratch scratch;
    std::vector<fs::path> solutions;
    Problem problem;
    Progress progress;
};

TEST_F(Grading, TheResultDoesNotDependOnJobs) {
    add("echo $n");
    // Later cases fail sooner than the first failing one.
    add("case $n in 3) sleep 0.2;; 5|6) exit 1;; *) echo $n;; esac");
    add("");
    for (const int jobs : {1, 2, 8}) {
        EXPECT_THAT(letters(jobs), ElementsAre("AAAAAAAAAAAA", "AAW", "W"));
        EXPECT_THAT(letters(jobs, true),
                    ElementsAre("AAAAAAAAAAAA", "AAWARRAAAAAA", "WWWWWWWWWWWW"));
    }
}

TEST_F(Grading, OneSolutionUsesEveryJob) {
    // Each job has a spawner of its own, which is the parent of its runs.
    add("sleep 0.1; echo parent$PPID");
    const auto all = graded(3, true);
    std::set<std::string> parents;
    for (const grader::Run& run : all.at(0).cases) parents.insert(run.excerpts.output);
    EXPECT_EQ(parents.size(), 3U);
}

TEST_F(Grading, OnlyExcerptsOfAFailureAreKept) {
    add("[ $n = 1 ] && echo 1 && exit; seq 100000; seq 100000 >&2");
    const auto runs = graded(1).at(0).cases;
    ASSERT_EQ(runs.size(), 2U);
    EXPECT_EQ(runs[0].excerpts.output, "");
    const Excerpts& kept = runs[1].excerpts;
    EXPECT_EQ(kept.input + kept.expected, "2\n2\n");
    EXPECT_THAT(kept.output, testing::StartsWith("1\n2\n"));
    EXPECT_THAT(kept.errors, testing::EndsWith("100000\n"));
    EXPECT_LT(kept.output.size() + kept.errors.size(), 3 * excerpt_bytes);
}

TEST_F(Grading, AFailureOfTheToolWakesWaitingJobs) {
    add("echo $n");
    problem.cases[5].input = {.file = scratch.path() / "vanished"};
    EXPECT_THAT(failure_of([&] { letters(6); }), HasSubstr("vanished"));
}

}  // namespace grading_test
}  // namespace grader
