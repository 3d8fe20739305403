// The check command on a package's input and output validators.
#include <gmock/gmock.h>

#include "cli/tests/check_package_fixture.h"
#include "grader/tests/tools.h"

namespace cli::check_package_test {
namespace check_validators_test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

std::string checker(const std::string& quirk) {
    return program(R"(
    int found, expected; char name[4096];
    fscanf(fopen(argv[2], "r"), "%d", &expected);
    if (scanf("%d", &found) != 1) return 43;)" +
                   quirk + R"(
    if (found == expected) return scanf(" %c", name) == 1 ? 43 : 42;
    fputs(found % 2 ? "odd" : "even", fopen(strcat(strcpy(name, argv[3]), "judgemessage.txt"), "w"));
    return 43;)");
}

using CheckValidators = Fixture;

TEST_F(CheckValidators, InputValidatorsGetRawBytesAndTheirArguments) {
    make_new();
    put("data/secret/3.yaml", "input_validator_args: {v: ['2']}\n");
    put("data/secret/2.in", "2\r\n");
    put("data/invalid_input/zero.in", "0\n");
    put("data/invalid_input/fine.in", "7\n");
    EXPECT_THAT(findings(1), UnorderedElementsAre("warning crlf 2.in", "error invalid-input 2.in",
                                                  "error invalid-input 3.in",
                                                  "error invalid-input-accepted fine.in"));
    EXPECT_THAT(check({"p"}).out,
                HasSubstr("3.in: error: v.c rejects it (exit code 43): not a digit in range"));
}

TEST_F(CheckValidators, WeakAndMistakenInputValidatorsAreNamed) {
    make_legacy();
    put("input_validators/v.c", program("return 42;"));
    EXPECT_THAT(findings(0),
                ElementsAre("warning junk-input-accepted v.c", "warning loose-validator v.c"));
    put("input_validators/v.c", program("int n; return scanf(\"%d\", &n) == 1 ? 42 : 43;"));
    EXPECT_THAT(findings(0), ElementsAre("warning loose-validator v.c"));
    EXPECT_THAT(message_of("loose-validator"), HasSubstr("leading zeros"));
    put("input_validators/v.c", program("return 0;"));
    EXPECT_THAT(findings(1), Contains("error invalid-input 1.in"));
    EXPECT_THAT(message_of("invalid-input"), HasSubstr("only 42 means valid"));
}

TEST_F(CheckValidators, AnOutputValidatorMustReadToTheEnd) {
    make_new();
    put("output_validator/check.c", checker("if (found == expected) return 42;"));
    EXPECT_THAT(findings(0), ElementsAre("warning junk-output-accepted output_validator"));
}

TEST_F(CheckValidators, TheOutputValidatorIsTested) {
    make_new();
    put("output_validator/check.c", checker(""));
    put("submissions/wrong_answer/a.c", solution("n = 0;"));
    put("submissions/submissions.yaml", "wrong_answer/a.c: {message: even}\n");
    add_case("valid_output/v", "1\n", "2\n");
    put("data/valid_output/v.out", "+2\n");
    add_case("invalid_output/i", "1\n", "2\n");
    put("data/invalid_output/i.out", "3\n");
    EXPECT_THAT(findings(0), IsEmpty());

    put("submissions/submissions.yaml", "wrong_answer/a.c: {message: odd}\n");
    put("data/valid_output/v.out", "3\n");
    put("data/invalid_output/i.out", "02\n");
    put("output_validator/check.c", checker("if (found < 0) abort();"));
    EXPECT_THAT(findings(1), UnorderedElementsAre("error missing-message a.c",
                                                  "error judge-error output_validator",
                                                  "error valid-output-rejected v.out",
                                                  "error invalid-output-accepted i.out"));
}

TEST_F(CheckValidators, AnOutputValidatorThatAlwaysSaysTheSameFails) {
    make_legacy("validation: custom\n");
    put("output_validators/check.c", program("return 42;"));
    EXPECT_THAT(findings(0), ElementsAre("warning junk-output-accepted check.c"));
    put("output_validators/check.c", program("return 0;"));
    EXPECT_THAT(findings(1), AllOf(Contains("error answer-rejected 1.ans"),
                                   Contains("warning answer-rejected 2.ans"),
                                   Contains("error judge-error right.c")));
    put("output_validators/check.c", "int main( {\n");
    EXPECT_THAT(findings(1),
                ElementsAre("error compile-error check.c", "warning not-checked submissions"));
}

TEST_F(CheckValidators, ACheckerMeetsBytesAsOnAJudgesPyPy) {
    REQUIRE_TOOL("pypy3");
    make_new("limits: {time_limit: 1}\n");
    put("output_validator/check.py",
        "import sys\nsys.exit(42 if sys.stdin.read() == open(sys.argv[2]).read() else 43)\n");
    findings(1);
    EXPECT_THAT(message_of("judge-error"), testing::HasSubstr("random bytes"));
}

TEST_F(CheckValidators, InputsThatNoValidatorSawDoNotPass) {
    make_new();
    fs::remove(folder.path() / "p/input_validators/v.c");
    put("input_validators/v.viva", "<n>;\n");
    EXPECT_THAT(findings(2), Contains("error not-checked data"));
    put("input_validators/v.ctd", "INT(1, 9) NEWLINE\n");
    EXPECT_THAT(findings(2), Contains("error not-checked v.viva"));
    findings(0, {"p", "--ignore", "not-checked"});
}

TEST_F(CheckValidators, AFaultOfTheValidatorIsNotBlamedOnLooseFiles) {
    folder.write("a.in", "5\n");
    folder.write("v.ctd", "INT(1, 4) NEWLINE\n");
    EXPECT_THAT(findings(1, {"a.in", "--validator", "v.ctd"}),
                ElementsAre("error invalid-input a.in"));
    folder.write("v.ctd", "INT(1, n) NEWLINE\n");
    const Reply reply = check({"a.in", "--validator", "v.ctd"});
    EXPECT_NE(reply.exit_code, 0);
    EXPECT_THAT(reply.out + reply.err, HasSubstr("v.ctd:1"));
}

TEST_F(CheckValidators, ADescriptionMayHaveAnyLineEndingsAndCase) {
    folder.write("a.in", "5\n");
    folder.write("v.CTD", "# A digit.\rINT(1, 9) NEWLINE\r");
    EXPECT_THAT(findings(0, {"a.in", "--validator", "v.CTD"}), IsEmpty());
}

TEST_F(CheckValidators, ValidationTimeBindsInputValidatorsOnlyInTheLegacyFormat) {
    const std::string slow = program("spin(1.3); return 42;");
    make_new("limits: {validation_time: 1}\n");
    put("input_validators/v.c", slow);
    EXPECT_EQ(check({"p/data/sample/1.in"}).exit_code, 0);
    make_legacy("limits: {validation_time: 1}\n");
    put("input_validators/v.c", slow);
    EXPECT_NE(check({"p/data/sample/1.in"}).exit_code, 0);
}

TEST_F(CheckValidators, AValidatorThatIsNotRunPassesNoLooseFile) {
    make_new();
    put("input_validators/old.viva", "<n>;\n");
    EXPECT_THAT(findings(2, {"p/data/secret/2.in"}), ElementsAre("error not-checked old.viva"));
    EXPECT_EQ(check({"p/data/secret/2.in", "--validator", "p/input_validators/old.viva"}).exit_code,
              2);
}

}  // namespace check_validators_test
}  // namespace cli::check_package_test
