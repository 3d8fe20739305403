// A client of the headers of release 1.0, for the parts that its own program does not use.
// cli/tests/release_test.cpp runs that program.
#include <gmock/gmock.h>

#include "grader/judge/grade.h"
#include "grader/judge/outline.h"
#include "grader/judge/workers.h"
#include "grader/package/checking.h"
#include "grader/package/grading.h"
#include "grader/stress/investigate.h"
#include "grader/stress/testee.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace release_headers_test {

TEST(ReleasedHeaders, TheFirstExceptionStopsAllAndIsRethrown) {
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

TEST(ReleasedHeaders, RunSearchAndInvestigate) {
    const Build build{"sh", Program{{{"/bin/sh", "-c", "read n; echo $((n % 5))"}}}};
    const auto number = [](std::size_t index, Job&) {
        return StressCase{std::to_string(index), std::to_string(index)};
    };
    Crew crew(2);
    StressProgress progress;
    const Search found = search(Testee(build), number, {.count = 9}, crew, progress.runs);
    const StressProblem problem{.shrink = [](const Failure& first, std::size_t, Probe& probe) {
        EXPECT_EQ(probe.crew().size(), 2U);
        return first.test;
    }};
    EXPECT_EQ(investigate(Testee(build), problem, found, crew, progress).test.input, "5");
    EXPECT_EQ(progress.stage.load(), Stage::confirming);

    const TestCase test{"seven", {.bytes = "7"}, {.bytes = "7"}};
    const CaseResult result =
        run_case(build, test, load_case(test), OutputJudge({}), crew.own_runner());
    EXPECT_EQ(result.ruling.message, "expected 7, found 2");
    EXPECT_EQ(outline_of("int a; // a", false).count("a"), 1);
}

TEST(ReleasedHeaders, CheckAPackageStepByStep) {
    const Scratch scratch;
    scratch.write("problem.yaml", "limits: {memory: 64}\n");
    scratch.write("data/secret/1.in", "1\n");
    scratch.write("data/secret/1.ans", "1\n");
    scratch.write_executable("input_validators/no/run", "#!/bin/sh\nexit 43\n");
    scratch.write_executable("submissions/accepted/cat", "#!/bin/sh\ncat\n");
    const Package package = read_package(scratch.path()).package;
    EXPECT_EQ(tests_of(package).cases.size(), 1U);

    const CheckOptions options;
    CheckProgress progress;
    Checking checking{package, options, progress, grade_options_of(package), {0}, Compiler()};
    EXPECT_EQ(checking.grading.limits.memory_bytes, 64 << 20);
    check_inputs(checking);
    EXPECT_EQ(checking.report.findings.at(0).code, invalid_input_code);
    PackageFacts facts{.submissions = {{}}};
    check_submissions(checking, OutputJudge({}), facts);
    EXPECT_EQ(facts.submissions[0].verdict, Verdict::accepted);
    EXPECT_EQ(progress.done, 1U);
}

}  // namespace release_headers_test
}  // namespace grader
