// The check command on problem packages, and its reports for CI.
#include "cli/check_package.h"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/report/findings_summary.h"
#include "grader/report/github.h"
#include "grader/report/junit.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::UnorderedElementsAre;
using Words = std::vector<std::string>;

// The problem is to double a digit. Its programs are in C, which starts soonest.
std::string program(const std::string& body) {
    return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
           "void spin(double s) { while (clock() < s * CLOCKS_PER_SEC); }\n"
           "int main(int argc, char** argv) {\n" +
           body + "\n}\n";
}

std::string solution(const std::string& quirk) {
    return program("int n; scanf(\"%d\", &n);\n" + quirk + "\nprintf(\"%d\\n\", 2 * n);");
}

const std::string strict_validator = program(R"(
    int digit = getchar(), most = argc > 1 ? argv[1][0] : '9';
    if (digit < '1' || digit > most) return fputs("not a digit in range\n", stderr), 43;
    return getchar() == '\n' && getchar() == EOF ? 42 : 43;)");

std::string checker(const std::string& quirk) {
    return program(R"(
    int found, expected; char name[4096];
    fscanf(fopen(argv[2], "r"), "%d", &expected);
    if (scanf("%d", &found) != 1) return 43;)" +
                   quirk + R"(
    if (found == expected) return 42;
    fputs(found % 2 ? "odd" : "even", fopen(strcat(strcpy(name, argv[3]), "judgemessage.txt"), "w"));
    return 43;)");
}

const std::string common_keys =
    "name: Double\nlicense: public domain\nuuid: 0b0e5a52-7c0e-4c56-9a57-3d1f4a6c8e21\n";

class CheckPackage : public testing::Test {
protected:
    void put(const std::string& name, const std::string& bytes) const {
        folder.write("p/" + name, bytes);
    }

    void add_case(const std::string& name, const std::string& input,
                  const std::string& answer) const {
        put("data/" + name + ".in", input);
        put("data/" + name + ".ans", answer);
    }

    void make_legacy(const std::string& yaml = "") const {
        put("problem.yaml", common_keys + yaml);
        put("problem_statement/problem.en.tex", "\\problemname{Double}\n");
        add_common_parts();
    }

    void make_new(const std::string& yaml = "") const {
        put("problem.yaml", "problem_format_version: 2025-09\n" + common_keys + yaml);
        put("statement/problem.en.md", "Double the digit.\n");
        add_common_parts();
    }

    // Its programs know only these games, which is enough to see who blames what.
    void make_snake() const {
        make_legacy();
        add_case("sample/1", "2\n0\n1\n5 D\n", "2\n");
        add_case("secret/2", "3\n0\n1\n5 D\n", "3\n");
        add_case("secret/3", "4\n0\n1\n5 D\n", "4\n");
        put("input_validators/v.c", program(R"(
            char text[99] = "";
            fread(text, 1, 98, stdin);
            return *text > '1' && !strcmp(text + 1, "\n0\n1\n5 D\n") ? 42 : 43;)"));
        put("submissions/accepted/right.c", program("putchar(getchar());"));
    }

    Reply check(Words words, const Words& environment = {}) const {
        words.insert(words.begin(), "check");
        return invoke({.arguments = words, .environment = environment, .directory = folder.path()});
    }

    // Each finding as "severity code file", and the whole report in `json`.
    Words findings(int exit_code, Words words = {"p"}) {
        words.insert(words.end(), {"--json", "-"});
        const Reply reply = check(words);
        EXPECT_EQ(reply.exit_code, exit_code) << reply.out << reply.err;
        json = Json::parse(reply.out);
        Words found;
        for (const Json& each : json["findings"]) {
            found.push_back(each.value("severity", "") + ' ' + each.value("code", "") + ' ' +
                            fs::path(each.value("file", "")).filename().native());
        }
        return found;
    }

    std::string message_of(const std::string& code) const {
        for (const Json& each : json["findings"]) {
            if (each["code"] == code) return each["message"];
        }
        return "";
    }

    Words verdicts() const {
        Words found;
        for (const Json& each : json["packages"][0]["submissions"]) {
            found.push_back(each["verdict"].is_null() ? "-" : each.value("verdict", ""));
        }
        return found;
    }

    grader::Scratch folder;
    Json json;

private:
    void add_common_parts() const {
        add_case("sample/1", "1\n", "2\n");
        add_case("secret/2", "2\n", "4\n");
        add_case("secret/3", "3\n", "6\n");
        put("input_validators/v.c", strict_validator);
        put("submissions/accepted/right.c", solution(""));
    }
};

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

TEST_F(CheckPackage, EveryFaultOfTextInSnakesCasesIsAnError) {
    make_snake();
    put("data/sample/1.ans", "2\r\n");
    put("data/secret/2.ans", std::string(grader::byte_order_mark) + "3\n");
    put("data/secret/3.ans", "4");
    EXPECT_THAT(findings(1),
                ElementsAre("error crlf 1.ans", "error bom 2.ans", "error no-final-newline 3.ans",
                            "warning bounds-not-reached data", "error survivors data"));
}

TEST_F(CheckPackage, InputValidatorsGetRawBytesAndTheirArguments) {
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

TEST_F(CheckPackage, WeakAndMistakenInputValidatorsAreNamed) {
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

TEST_F(CheckPackage, TheOutputValidatorIsTested) {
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

TEST_F(CheckPackage, AnOutputValidatorThatAlwaysSaysTheSameFails) {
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

TEST_F(CheckPackage, WhatCannotBeCheckedIsNamedInEveryReport) {
    make_legacy();
    put("input_validators/v.ctd", "INT(1,9) NEWLINE\n");
    put("submissions/accepted/a.cob", "STOP RUN.\n");
    EXPECT_THAT(findings(0), ElementsAre("warning not-checked v.ctd", "warning not-checked a.cob"));
    EXPECT_EQ(json["not_checked"].size(), 2);
    EXPECT_THAT(verdicts(), ElementsAre("-", "AC"));
    EXPECT_THAT(check({"p", "--junit", "r.xml"}).out,
                AllOf(HasSubstr("Not checked:\n  p/input_validators/v.ctd: "),
                      HasSubstr("no errors, but 2 parts not checked")));
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(folder.read("r.xml").c_str()));
    EXPECT_EQ(xml.select_nodes("//testcase[skipped]").size(), 2);
    EXPECT_EQ(xml.select_nodes("//testcase[contains(@name, 'a.cob')]").size(), 1);

    fs::remove(folder.path() / "p/submissions/accepted/right.c");
    EXPECT_THAT(findings(2), Contains("error not-checked submissions"));
}

TEST_F(CheckPackage, AnInteractiveProblemIsRefusedButItsInputsAreValidated) {
    make_legacy("validation: custom interactive\n");
    put("output_validators/check.c", program("return 42;"));
    findings(2);
    EXPECT_THAT(message_of("not-checked"), HasSubstr("interactive"));
    EXPECT_THAT(verdicts(), ElementsAre("-"));
    put("data/secret/2.in", "x\n");
    EXPECT_THAT(findings(1), Contains("error invalid-input 2.in"));
}

TEST_F(CheckPackage, SnakeIsKnownByItsDataAndEachFaultIsToldOnce) {
    make_snake();
    const Words weak{"warning bounds-not-reached data", "error survivors data"};
    EXPECT_EQ(findings(1), weak);
    EXPECT_EQ(json["strength"]["cases"], 3);

    put("data/sample/1.in", "2\r\n0\r\n1\r\n5 D\r\n");
    put("data/secret/3.ans", "5\n");
    add_case("secret/4", "1\n0\n1\n5 D\n", "7\n");
    EXPECT_THAT(findings(1), ElementsAre("error crlf 1.in", "error wrong-answer 3.ans",
                                         "error out-of-range 4.in", "warning not-checked data",
                                         weak[0], weak[1]));
    const grader::CheckReport data =
        check_package_data(grader::read_package(folder.path() / "p"), 1);
    EXPECT_EQ(data.findings.size(), 3);

    EXPECT_THAT(findings(1, {"p", "--fix"}), Not(Contains(HasSubstr("1.in"))));
    EXPECT_EQ(folder.read("p/data/sample/1.in"), "2\n0\n1\n5 D\n");
    EXPECT_EQ(folder.read("p/data/secret/3.ans"), "5\n");
}

TEST_F(CheckPackage, SnakesInputWithOtherAnswersIsAnotherProblemUnlessNamedSnake) {
    make_snake();
    for (const std::string name : {"sample/1", "secret/2", "secret/3"}) {
        put("data/" + name + ".ans", "1\n");
    }
    put("submissions/accepted/right.c", program("puts(\"1\");"));
    EXPECT_THAT(findings(0), ElementsAre("warning not-checked data"));
    put("problem.yaml", "name: Snake\n");
    put("problem_statement/problem.en.tex", "\\problemname{Snake}\n");
    EXPECT_THAT(findings(1), Contains("error wrong-answer 2.ans"));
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

TEST_F(CheckPackage, ReportsGoWhereTheyHarmNothing) {
    folder.write("a.in", "2 \n0\n1\n5 D\n");
    folder.write("notes.txt", "mine");
    EXPECT_EQ(check({"a.in", "--junit", "-", "--json", "-"}).exit_code, 2);
    EXPECT_EQ(check({"a.in", "--junit", "r", "--json", "./r"}).exit_code, 2);
    EXPECT_EQ(check({"a.in", "--junit", "notes.txt"}).exit_code, 2);
    EXPECT_EQ(folder.read("notes.txt"), "mine");
    EXPECT_EQ(check({"a.in", "--junit", "r"}).exit_code, 1);
    EXPECT_EQ(check({"a.in", "--junit", "r"}).exit_code, 1);

    const Reply reply = check({"a.in", "--junit", "-"}, {"GITHUB_ACTIONS=true"});
    EXPECT_EQ(reply.out, folder.read("r"));
    EXPECT_THAT(reply.out, HasSubstr("<failure type=\"trailing-space\""));
    EXPECT_THAT(reply.err, StartsWith("::error file=a.in,line=1,col=2,title=trailing-space::"));
}

TEST_F(CheckPackage, UsersTextFormsNoWorkflowCommand) {
    const std::string name = " ::stop-commands::a,50%\n##[error].in";
    folder.write(name, "2 \n0\n1\n5 D\n");
    const Reply reply = check({name}, {"GITHUB_ACTIONS=true"});
    const auto lines = grader::lines_of(reply.out);
    EXPECT_THAT(std::string(lines.front()),
                StartsWith(" \\x3a:stop-commands::a,50%\\x0a##\\x5berror].in:1:2: "));
    EXPECT_THAT(std::string(lines.back()),
                StartsWith("::error file= %3A%3Astop-commands%3A%3Aa%2C50%25\\x0a##[error].in,"));
    for (const char* flag : {"--json", "--junit"}) {
        EXPECT_THAT(check({name, flag, "-"}).out, Not(HasSubstr("##[")));
    }
}

TEST_F(CheckPackage, NorDoesItInTheSummariesOfOtherCommands) {
    make_legacy();
    folder.write("w.c", program("puts(\"##[error]x\");"));
    for (const Words& words : {Words{"grade", "w.c", "--tests", "p"}, Words{"stress", "w.c"}}) {
        const Reply reply = invoke({.arguments = words, .directory = folder.path()});
        EXPECT_THAT(reply.out, AllOf(HasSubstr("##\\x5berror]x"), Not(HasSubstr("##["))));
    }
}

TEST(CheckSummary, ALongCaseNameIsCutToKeepItsRowWhole) {
    const grader::SubmissionFacts row{.name = "a.c",
                                      .verdict = grader::Verdict::wrong_answer,
                                      .failed_case = "secret/007-a-very-long-name"};
    const grader::CheckReport report{.packages = {{.submissions = {row}}}};
    EXPECT_THAT(render_summary(report, {}, 45),
                HasSubstr("\n  FAIL WA  a.c   0.00 s  secret/007-a-very...\n"));
    EXPECT_THAT(render_summary(report, {}, {}), HasSubstr(row.failed_case));
}

TEST(Annotations, NameFilesFromTheWorkspaceAndPutErrorsFirst) {
    const std::vector<grader::Finding> findings{
        {grader::Severity::warning, "w", "/elsewhere/a", 0, 0, "text", ""},
        {grader::Severity::error, "e", "/repo/p/./b", 3, 0, "100%", "Mend it."}};
    EXPECT_EQ(grader::render_annotations(findings, "/repo"),
              "::error file=p/b,line=3,title=e::100%25%0AMend it.\n"
              "::warning file=/elsewhere/a,title=w::text\n");
}

TEST(Junit, AnyBytesMakeLegalXml) {
    const std::string bytes("<&\"]]>\0\x1b\xff\xef\xbf\xbf\xed\xa0\x80뱀", 18);
    const std::string shown = "<&\"]]>\\x00\\x1b\\xff\\uffff\\xed\\xa0\\x80뱀";
    const grader::JunitCase failed{bytes, grader::JunitCase::Outcome::failure, bytes, bytes, bytes};
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(grader::render_junit({{bytes, {failed, {"fine"}}}}).c_str()));
    const pugi::xml_node failure = xml.select_node("//failure").node();
    EXPECT_EQ(failure.attribute("message").value(), shown);
    EXPECT_EQ(failure.text().get(), shown + '\n');
    EXPECT_EQ(xml.child("testsuites").attribute("tests").as_int(), 2);
    EXPECT_EQ(xml.child("testsuites").attribute("failures").as_int(), 1);
}

}  // namespace
}  // namespace cli
