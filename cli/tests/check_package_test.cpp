// The check command on a package as a whole: its submissions, its time limit and its files.
#include <gmock/gmock.h>

#include "cli/tests/check_package_fixture.h"
#include "grader/os/text.h"

namespace cli::check_package_test {
namespace check_package_test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;

using CheckPackage = Fixture;

TEST_F(CheckPackage, ASoundPackagePassesWithAnInferredLimit) {
    make_new("limits: {time_resolution: 0.25, memory: 32, output: 1}\n");
    put("submissions/wrong_answer/a.c", solution("if (n == 3) n = 0;"));
    put("submissions/wrong_answer/floods.c", solution("while (n == 2) puts(\"0123456789\");"));
    put("submissions/time_limit_exceeded/a.c", solution("if (n > 1) spin(30);"));
    put("submissions/run_time_error/hungry.c",
        solution(
            "if (n == 2) for (int i = 0; i < 1 << 16; ++i) *(volatile int*)malloc(4096) = 1;"));
    EXPECT_THAT(findings(0), IsEmpty());
    EXPECT_THAT(verdicts(), ElementsAre("AC", "MLE", "TLE", "WA", "OLE"));
    const Json& package = json["packages"][0];
    EXPECT_EQ(package["time_limit"], package["suggested_time_limit"]);
    EXPECT_EQ(package["time_limit_stated"], false);
    EXPECT_EQ(package["submissions"][3]["case"], "secret/3");
    EXPECT_FALSE(json.contains("strength"));
}

TEST_F(CheckPackage, EveryCaseCountsAndAFailureNamesCaseAndRule) {
    make_new();
    put("submissions/accepted/typo.c", "int main( {\n");
    put("submissions/wrong_answer/then_crashes.c", solution("if (n == 3) abort(); n = 0;"));
    put("submissions/wrong_answer/is_right.c", solution(""));
    put("submissions/rejected/early.c", solution("n = 0;"));
    put("submissions/submissions.yaml", "rejected/early.c:\n  secret/3:\n    permitted: [AC]\n");
    EXPECT_THAT(findings(1), UnorderedElementsAre("error compile-error typo.c",
                                                  "error unexpected-verdict early.c",
                                                  "error missing-verdict is_right.c",
                                                  "error unexpected-verdict then_crashes.c"));
    EXPECT_THAT(message_of("unexpected-verdict"),
                StartsWith("got WA on secret/3, but submissions.yaml:"));
    EXPECT_THAT(
        check({"p", "-j1"}).out,
        HasSubstr("got RTE on secret/3, but the folder wrong_answer permits only AC or WA"));
}

TEST_F(CheckPackage, MarginsAreErrorsOnlyInTheNewerFormat) {
    const auto add_submissions = [&] {
        put("submissions/accepted/near.c", solution("if (n == 3) spin(0.02);"));
        put("submissions/time_limit_exceeded/near.c", solution("if (n == 3) spin(0.6);"));
    };
    make_legacy("limits: {time_multiplier: 50, time_safety_margin: 20}\n");
    put(".timelimit", "0.5\n");
    add_submissions();
    EXPECT_THAT(findings(0), AllOf(Contains("warning time-limit-tight near.c"),
                                   Contains("warning time-limit-loose near.c")));
    EXPECT_GE(json["packages"][0]["suggested_time_limit"], 1);

    fs::remove_all(folder.path() / "p");
    make_new(
        "limits:\n  time_limit: 0.5\n  time_resolution: 0.5\n"
        "  time_multipliers: {ac_to_time_limit: 50, time_limit_to_tle: 20}\n");
    add_submissions();
    EXPECT_THAT(findings(1), AllOf(Contains("error time-limit-tight near.c"),
                                   Contains("error time-limit-loose near.c")));
}

TEST_F(CheckPackage, ARunThatEndsInTheHeadRoomIsTooSlow) {
    make_legacy("limits: {time_safety_margin: 50}\n");
    put(".timelimit", "0.2\n");
    put("submissions/accepted/right.c", solution("if (n == 2) spin(0.25);"));
    EXPECT_THAT(findings(1), Contains("error unexpected-verdict right.c"));
    EXPECT_THAT(message_of("unexpected-verdict"),
                AllOf(HasSubstr("got TLE on secret/2"), HasSubstr("the limit is 0.2 s")));
}

TEST_F(CheckPackage, AFaultOfTextIsAnErrorWhereAJudgeWouldFailRightSolutions) {
    make_legacy();
    put("data/secret/2.ans", "4\r\n");
    EXPECT_THAT(findings(0), ElementsAre("warning crlf 2.ans"));
    make_legacy("validator_flags: space_change_sensitive\n");
    put("data/secret/2.ans", "4\r\n");
    EXPECT_THAT(findings(1), ElementsAre("error crlf 2.ans"));
    make_legacy();
    put("data/secret/2.ans", std::string(grader::byte_order_mark) + "4\n");
    EXPECT_THAT(findings(1), ElementsAre("error bom 2.ans"));
}

TEST_F(CheckPackage, ASubmitAnswerProblemIsRefusedButItsInputsAreValidated) {
    make_new("type: submit-answer\n");
    findings(2);
    EXPECT_THAT(message_of("not-checked"), HasSubstr("submit-answer"));
    EXPECT_THAT(verdicts(), ElementsAre("-"));
    put("data/secret/2.in", "x\n");
    EXPECT_THAT(findings(1), Contains("error invalid-input 2.in"));
}

TEST_F(CheckPackage, PathsMixAndFixLeavesOtherProblemsAlone) {
    make_legacy();
    put("data/secret/2.ans", "4");
    folder.write("a.in", "2 \n0\n1\n5 D\n");
    EXPECT_THAT(findings(1, {"p", "a.in", "./p/"}),
                ElementsAre("error trailing-space a.in", "warning no-final-newline 2.ans"));
    EXPECT_THAT(check({"p", "--fix"}).err, HasSubstr("--fix changes only Snake's"));
    EXPECT_EQ(folder.read("p/data/secret/2.ans"), "4");
    fs::remove(folder.path() / "p/problem.yaml");
    EXPECT_THAT(findings(1), Contains(StartsWith("error missing-part")));
}

TEST_F(CheckPackage, ValuesThatAJudgeRefusesAreErrors) {
    for (const char* keys :
         {"name: 2048\n", "name: A\nkeywords: [a, b]\n", "name: A\nuuid: 12\n"}) {
        make_legacy();
        put("problem.yaml", keys);
        EXPECT_THAT(findings(1), Contains("error bad-value problem.yaml")) << keys;
    }
}

TEST_F(CheckPackage, TheNewFormatCountsStderrAndRestrictsLanguages) {
    const std::string noisy =
        solution(R"(for (int i = 0; i < 300; ++i) fprintf(stderr, "%5000d", i);)");
    make_legacy("limits: {output: 1}\n");
    EXPECT_EQ(graded(noisy)["verdict"], "AC");
    make_new("limits: {output: 1}\n");
    EXPECT_EQ(graded(noisy)["verdict"], "OLE");
    make_new("languages: [java]\n");
    EXPECT_EQ(graded(solution(""))["verdict"], "CE");
}

TEST_F(CheckPackage, QuickStopsAtTheFirstFailure) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/wrong_answer/w.c", solution("if (n == 3) abort(); ++n;"));
    EXPECT_THAT(findings(1), Contains("error unexpected-verdict w.c"));
    EXPECT_THAT(findings(0, {"p", "--quick"}), Not(Contains("error unexpected-verdict w.c")));
}

TEST_F(CheckPackage, NoCheckPassesWithASubmissionUnjudged) {
    make_new("limits: {time_limit: 1}\n");
    for (const std::string name :
         {"wrong-answer/w.c", "w.c", "accepted/w.cc2", "accepted/my w.c", "accepted/w.c.txt"}) {
        put("submissions/" + name, solution(""));
        EXPECT_THAT(findings(2), ElementsAre(HasSubstr("error not-checked"))) << name;
        fs::remove(folder.path() / "p/submissions" / name);
    }
    fs::copy_file("/bin/true", folder.path() / "p/submissions/accepted/a.out");
    EXPECT_THAT(findings(0), ElementsAre("warning unknown-file a.out"));
    EXPECT_THAT(check({"p", "--ignore", "unknown-fiel"}).err,
                HasSubstr("did you mean 'unknown-file'"));
}

TEST_F(CheckPackage, AValidatorThatIsTurnedOffByItsNameIsNotRun) {
    make_legacy();
    put("input_validators/strict.ctd.TOO_SLOW", "EOF\n");
    put("input_validators/strict.c.OLD", "#!/bin/sh\nexit 43\n");
    EXPECT_THAT(findings(0), testing::IsEmpty());
}

TEST_F(CheckPackage, CheckGivesSubmissionsAnInputsOwnBytes) {
    make_new("limits: {time_limit: 1}\n");
    put("input_validators/v.c", program("return 42;"));
    put("data/secret/2.in", "2\r\n");
    put("submissions/accepted/right.c", solution("if (getchar() == '\\r') abort();"));
    EXPECT_THAT(findings(1), Contains("error unexpected-verdict right.c"));
}

TEST_F(CheckPackage, ALinkThatLeadsNowhereIsAFindingAndEndsNoCheck) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/accepted/linked/main.c", solution(""));
    fs::create_symlink("../../../../gone.h", folder.path() / "p/submissions/accepted/linked/a.h");
    EXPECT_THAT(findings(1, {"p", "--strict"}), Contains(HasSubstr("not-checked linked")));
    EXPECT_THAT(verdicts(), Contains("AC"));
}

TEST_F(CheckPackage, ASecretCaseIsNotDroppedForItsTranscript) {
    make_new("type: interactive\nlimits: {time_limit: 1}\n");
    put("output_validator/v.c", program("return 42;"));
    put("data/secret/4.in", "4\n");
    put("data/secret/4.interaction", "<4\n>8\n");
    EXPECT_THAT(findings(1), Contains("error missing-answer 4.in"));
}

TEST_F(CheckPackage, InACheckASubmissionThatPrintsForEverIsTooSlow) {
    make_legacy("limits: {output: 1}\n");
    put(".timelimit", "0.2\n");
    put("submissions/time_limit_exceeded/endless.c",
        program(R"(while (clock() < 5 * CLOCKS_PER_SEC) printf("%9999d", 1);)"));
    put("submissions/wrong_answer/long.c", program(R"(printf("%2000000d", 1);)"));
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "TLE", "OLE"));
}

TEST_F(CheckPackage, APassFailProblemThatGoesOnGetsItsWorstError) {
    make_legacy();
    put("data/testdata.yaml", "on_reject: continue\n");
    EXPECT_EQ(graded(solution("if (n == 2) n = 0; if (n == 3) return 1;"))["verdict"], "RTE");
}

}  // namespace check_package_test
}  // namespace cli::check_package_test
