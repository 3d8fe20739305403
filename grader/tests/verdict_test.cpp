// From the ending of a run to a verdict.
#include "grader/judge/verdict.h"

#include <gmock/gmock.h>

#include <csignal>

#include "grader/compile/program.h"
#include "grader/judge/tokens.h"
#include "grader/tests/outcomes.h"

namespace grader {
namespace verdict_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// Of a program that should print 9.
std::string judge_output(const Execution& execution, const std::string& language = "python") {
    Program program;
    program.command.arguments = {"/bin/python", "/cache/1f/solution.py"};
    program.out_of_memory_signs = {"MemoryError"};
    program.aliases = {{"/cache/1f/", ""}, {"solution.py", "mine.py"}};
    return said(outcome_of({language, program}, execution,
                           [](std::string_view output) { return compare_tokens("9\n", output); }));
}

TEST(Verdict, OnlyACleanRunIsJudgedByItsOutput) {
    EXPECT_EQ(judge_output({{}, "9", "MemoryError"}), "AC");
    EXPECT_EQ(judge_output({{}, "8"}), "WA expected 9, found 8");
    EXPECT_EQ(judge_output({{.exit_code = 3}, "9"}), "RTE exit code 3");
    EXPECT_THAT(judge_output({{.signal = SIGSEGV}, "9"}), StartsWith("RTE killed by SIGSEGV"));
    EXPECT_EQ(judge_output({{.signal = 50}, "9"}), "RTE killed by signal 50");
}

TEST(Verdict, EachLimitIsNamed) {
    const auto past = [](Exceeded limit) {
        return judge_output({{.exceeded = limit, .signal = SIGKILL}, "9"});
    };
    EXPECT_EQ(past(Exceeded::output), "OLE printed more than 8 MiB");
    EXPECT_EQ(past(Exceeded::memory), "MLE used more than 128 MiB of memory");
    EXPECT_EQ(past(Exceeded::cpu_time), "TLE used more than 1 s of CPU time");
    EXPECT_THAT(past(Exceeded::wall_time), AllOf(StartsWith("TLE"), HasSubstr("3 s of wall time")));
    EXPECT_THAT(past(Exceeded::processes), StartsWith("RTE started more than"));
    EXPECT_THAT(judge_output({{.exit_code = 1}, "", "MemoryError\n"}), StartsWith("MLE"));
}

TEST(Verdict, AFailedStartIsTheAuthorsFaultOnlyInTheirOwnExecutable) {
    EXPECT_THAT(judge_output({{.exec_error = ENOEXEC}}, executable_language), StartsWith("RTE"));
    EXPECT_THAT(judge_output({{.exec_error = ENOMEM}}, executable_language), StartsWith("JE"));
    EXPECT_THAT(judge_output({{.exec_error = ENOENT}}), StartsWith("JE cannot start /bin/python"));
}

TEST(Verdict, ACrashShowsTheEndOfStderrWithoutClutter) {
    EXPECT_EQ(judge_output({{.exit_code = 1}, "", "1\n2\n3\n4\n5\n6\n\n  ^^\n\x1b\n"}),
              "RTE exit code 1\n2\n3\n4\n5\n6\n\\x1b");
    EXPECT_EQ(judge_output({{.exit_code = 1}, "", "File \"/cache/1f/solution.py\"\n"}),
              "RTE exit code 1\nFile \"mine.py\"");

    std::string trace = "StackOverflowError\n\tat java.base/List.get\n";
    for (int depth = 0; depth < 50; ++depth) trace += "\tat Main.go\n";
    EXPECT_EQ(judge_output({{.exit_code = 1}, "", trace}),
              "RTE exit code 1\nStackOverflowError\n    at Main.go\n    at Main.go");
}

TEST(Verdict, ASanitizersReportMayNameAFileThatStartsWithASpace) {
    const Sources sources{.files = {{" a.c", "f();\n"}}};
    const Program program{.sanitized_sources = std::make_shared<Sources>(sources)};
    EXPECT_EQ(sanitizer_finding(program, " a.c:1:1: runtime error: overflow\n"),
              " a.c:1: overflow\n    1 | f();");
}

}  // namespace verdict_test
}  // namespace grader
