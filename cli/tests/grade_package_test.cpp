// The grade command with a problem package or a checker.
#include <gmock/gmock.h>

#include "cli/tests/invoke.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace grade_package_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

// A package with one case, whose answer is 9, and a solution that prints 9.01.
struct GradePackage : testing::Test {
    GradePackage() {
        scratch.write("p/problem.yaml", "name: P\n");
        scratch.write("p/data/secret/1.in", "6\n");
        scratch.write("p/data/secret/1.ans", "9\n");
        scratch.write_executable("near", "#!/bin/sh\necho 9.01\n");
    }

    Reply run(std::vector<std::string> words) const {
        words.insert(words.begin(), "grade");
        return invoke({.arguments = words, .directory = scratch.path()});
    }

    Reply grade() const { return run({"near", "--tests", "p"}); }

    grader::Scratch scratch;
};

TEST_F(GradePackage, LimitsComeFromFlagsThenThePackageThenDefaults) {
    EXPECT_THAT(grade().out, HasSubstr("1 s, 2048 MiB"));
    scratch.write("p/problem.yaml", "limits:\n  memory: 300\n");
    scratch.write("p/.timelimit", "2.5\n");
    EXPECT_THAT(grade().out, HasSubstr("2.5 s, 300 MiB"));
    EXPECT_THAT(run({"near", "--tests", "p", "--time-limit", "3"}).out, HasSubstr("3 s, 300 MiB"));
}

TEST_F(GradePackage, FlagsApplyToAnyPartOfTheData) {
    EXPECT_EQ(grade().exit_code, 1);
    EXPECT_EQ(run({"near", "--tests", "p/data"}).exit_code, 1);
    scratch.write("p/problem.yaml", "validator_flags: float_tolerance 0.1\n");
    EXPECT_EQ(grade().exit_code, 0);
    for (const char* folder : {"p/data", "p/data/secret/"}) {
        EXPECT_EQ(run({"near", "--tests", folder}).exit_code, 0);
    }
}

TEST_F(GradePackage, ItsValidatorJudgesUnlessACheckerIsNamed) {
    scratch.write("p/problem.yaml", "validation: custom\n");
    scratch.write("p/data/secret/1.ans", "");
    scratch.write("p/output_validators/v/run", "echo fine > \"$3\"judgemessage.txt; exit 42\n");
    const Reply accepted = run({"near", "--tests", "p", "--json", "-"});
    EXPECT_EQ(accepted.exit_code, 0) << accepted.err;
    EXPECT_THAT(accepted.out, HasSubstr(R"("judge_message": "fine\n")"));

    scratch.write_executable("check", "#!/bin/sh\necho \"not $(cat \"$2\")\" >&2; exit 1\n");
    for (const char* tests : {"p", "p/data"}) {
        const Reply rejected = run({"near", "--tests", tests, "--checker", "check"});
        EXPECT_EQ(rejected.exit_code, 1);
        EXPECT_THAT(rejected.out, HasSubstr("secret/1: not 9.01"));
    }
}

TEST_F(GradePackage, ACheckerThatFailsIsExit2) {
    scratch.write_executable("check", "#!/bin/sh\nexit 3\n");
    const Reply failed = run({"near", "--checker", "check"});
    EXPECT_EQ(failed.exit_code, 2);
    EXPECT_THAT(failed.out, AllOf(HasSubstr("JE"), HasSubstr("the checker failed: exit code 3")));

    scratch.write("check.c", "int main() { x; }\n");
    const Reply broken = run({"near", "--checker", "check.c"});
    EXPECT_EQ(broken.exit_code, 2);
    EXPECT_EQ(broken.out, "");
    EXPECT_THAT(broken.err, StartsWith("snakejudge: check.c: the checker does not compile"));
}

TEST_F(GradePackage, ConstantsAreOnlyForThePackagesOwnSolutions) {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: P\nconstants: {n: 9}\n");
    const std::string source = "#include <stdio.h>\nint main() { puts(\"{{n}}\"); }\n";
    scratch.write("p/submissions/accepted/a.c", source);
    scratch.write("pupil/a.c", source);
    EXPECT_EQ(run({"p/submissions", "--tests", "p"}).exit_code, 0);
    EXPECT_THAT(run({"pupil", "--tests", "p"}).out, HasSubstr("found {{n}}"));
}

TEST_F(GradePackage, SubmitAnswerIsRefusedByName) {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: P\ntype: submit-answer\n");
    const Reply reply = grade();
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("submit-answer"));
}

}  // namespace grade_package_test
}  // namespace cli
