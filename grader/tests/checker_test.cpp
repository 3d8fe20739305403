// Judging an output by a problem's own programs.
#include "grader/judge/checker.h"

#include <gmock/gmock.h>

#include "grader/grade/grade.h"
#include "grader/os/text.h"
#include "grader/run/guards.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace grader {
namespace checker_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

struct CheckerProgram : testing::Test {
    fs::path script(const std::string& text) {
        return scratch.write_executable("script" + std::to_string(++scripts), "#!/bin/sh\n" + text);
    }

    CheckerReply judge_by(const Checkers& checkers, std::string_view output) {
        const Problem problem{.checkers = checkers};
        Pool pool(1);
        return Toolbox(problem, pool).build_checker().judge(test, output, runner);
    }

    CheckerReply judge(const std::string& text,
                       CheckerProtocol protocol = CheckerProtocol::kattis) {
        return judge_by({{script(text)}, protocol, limits}, "out\n");
    }

    Scratch scratch;
    Runner runner;
    int scripts = 0;
    Limits limits{.cpu_seconds = 10};
    TestCase test{"1", {.bytes = "in\n"}, {.bytes = "ans\n"}, {"x", "y z"}};
};

TEST_F(CheckerProgram, GetsTheCaseAsTheSolutionDid) {
    const std::string kattis =
        R"({ cat "$1" "$2" -; echo "$4,$5"; } > "$3"judgemessage.txt; exit 42)";
    const auto expect_clean_files = [&] {
        const CheckerReply reply = judge(kattis);
        EXPECT_EQ(said(reply.outcome), "AC");
        EXPECT_EQ(reply.judge_message, "in\nans\nout\nx,y z\n");
        EXPECT_EQ(judge(R"(cat "$@" >&2)", CheckerProtocol::testlib).judge_message,
                  "in\nout\nans\n");
    };
    expect_clean_files();
    test.input.file = scratch.write("1.in", "in\n");
    test.answer.file = scratch.write("1.ans", "ans\n");
    expect_clean_files();
    scratch.write("1.in", "in\r\n");
    scratch.write("1.ans", std::string(byte_order_mark) + "ans\n");
    expect_clean_files();
}

TEST_F(CheckerProgram, KattisKnowsOnly42And43) {
    EXPECT_EQ(said(judge(R"(printf 'no\033\n' > "$3"judgemessage.txt; exit 43)").outcome),
              R"(WA no\x1b)");
    EXPECT_EQ(said(judge("exit 43").outcome), "WA the checker rejected the output");
    EXPECT_THAT(said(judge("exit 0").outcome), StartsWith("JE the checker failed: exit code 0"));
    EXPECT_EQ(said(judge(R"(echo bad > "$3"judgeerror.txt; exit 1)").outcome),
              "JE the checker failed: exit code 1\nbad");
    limits.output_bytes = kib;
    EXPECT_THAT(said(judge("head -c 9999 /dev/zero; exit 42").outcome),
                AllOf(StartsWith("JE"), HasSubstr("printed more")));
    limits.cpu_seconds = 0.05;
    EXPECT_THAT(said(judge("while :; do :; done").outcome),
                AllOf(StartsWith("JE"), HasSubstr("CPU time")));
}

TEST_F(CheckerProgram, TestlibsOwnFaultsAreNeverWrongAnswers) {
    const auto ending = [&](const std::string& text) {
        return said(judge(text, CheckerProtocol::testlib).outcome);
    };
    EXPECT_EQ(ending("echo ok >&2"), "AC");
    for (const std::string code : {"1", "2", "4", "8"}) {
        EXPECT_EQ(ending("echo why >&2; exit " + code), "WA why");
    }
    for (const std::string code : {"3", "5", "7", "42", "50"}) {
        EXPECT_THAT(ending("echo why >&2; exit " + code),
                    AllOf(StartsWith("JE"), HasSubstr("exit code " + code), HasSubstr("why")));
    }
    EXPECT_THAT(ending("echo 'Traceback (most recent call last):' >&2; exit 1"), StartsWith("JE"));
}

TEST_F(CheckerProgram, AllMustAccept) {
    const fs::path yes = script(R"(echo yes >> "$3"judgemessage.txt; exit 42)");
    const fs::path no = script(R"(echo no >> "$3"judgemessage.txt; exit 43)");
    const CheckerReply reply = judge_by({{yes, no, yes}}, "");
    EXPECT_EQ(said(reply.outcome), "WA no");
    EXPECT_EQ(reply.judge_message, "yes\nno\n");
    EXPECT_EQ(said(judge_by({{yes, yes}}, "").outcome), "AC");
}

TEST_F(CheckerProgram, ItsMessageIsBoundedAndIsNeverALinkOrAPipe) {
    const std::string file = R"( "$3"judgemessage.txt; exit 42)";
    EXPECT_EQ(judge("head -c 100000 /dev/zero >" + file).judge_message.size(),
              max_judge_message_bytes);
    EXPECT_EQ(judge("ln -s " + scratch.write("other", "text").native() + file).judge_message, "");
    EXPECT_EQ(said(judge("mkfifo" + file).outcome), "AC");
}

TEST_F(CheckerProgram, OneThatDoesNotCompileIsAnError) {
    EXPECT_THAT([&] { judge_by({{scratch.write("check.c", "int main() {\nx;\n}")}}, ""); },
                ThrowsMessage<ToolDoesNotCompile>(HasSubstr("does not compile: check.c:2")));
}

TEST_F(CheckerProgram, EachReadsOnlyItsOwnFiles) {
    REQUIRE_SANDBOX();
    test.answer.file = scratch.write("1.ans", "ans\n");
    const std::string other = scratch.write("2.ans", "other\n");
    const fs::path checker = script("cat " + other + " || cat - >&2; exit 43");
    const fs::path solution = script("cat " + checker.native() + " || cat " +
                                     test.answer.file.native() + " || echo \"$1\"");
    test.arguments = {"argument"};
    Progress progress;
    Pool pool(1);
    const Problem problem{.cases = {test}, .checkers = {{checker}}};
    Toolbox toolbox(problem, pool);
    const auto graded = grade(toolbox, {solution}, {}, progress).results;
    EXPECT_THAT(said(graded.at(0).cases.at(0).outcome),
                AllOf(HasSubstr("2.ans: Permission denied"), testing::EndsWith("\nargument")));
}

}  // namespace checker_test
}  // namespace grader
