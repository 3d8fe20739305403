// The reports of check: its summary, JUnit, and what GitHub Actions reads.
#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "cli/tests/check_package_fixture.h"
#include "grader/os/text.h"
#include "grader/report/github.h"
#include "grader/report/junit.h"
#include "grader/report/summary.h"

namespace cli::check_package_test {
namespace check_reports_test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

using CheckReports = Fixture;

TEST_F(CheckReports, WhatCannotBeCheckedIsNamedInEveryReport) {
    make_legacy();
    put("checker.py", "pass\n");
    put("validator.py", "pass\n");
    EXPECT_THAT(findings(0),
                ElementsAre("warning not-checked checker.py", "warning not-checked validator.py"));
    EXPECT_EQ(json["not_checked"].size(), 2);
    EXPECT_THAT(check({"p", "--junit", "r.xml"}).out,
                AllOf(HasSubstr("Not checked:\n  p/checker.py: "),
                      HasSubstr("no errors, but 2 parts not checked")));
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(folder.read("r.xml").c_str()));
    EXPECT_EQ(xml.select_nodes("//testcase[skipped]").size(), 2);
    findings(2, {"p", "--strict"});
    put("submissions/accepted/a.apl", "2\n");
    EXPECT_THAT(findings(2), Contains("error not-checked a.apl"));
    EXPECT_THAT(verdicts(), ElementsAre("-", "AC"));

    fs::remove(folder.path() / "p/submissions/accepted/right.c");
    EXPECT_THAT(findings(2), Contains("error not-checked submissions"));
}

TEST_F(CheckReports, ReportsGoWhereTheyHarmNothing) {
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

TEST_F(CheckReports, UsersTextFormsNoWorkflowCommand) {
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

TEST_F(CheckReports, NorDoesItInTheSummariesOfOtherCommands) {
    make_legacy();
    folder.write("w.c", program("puts(\"##[error]x\");"));
    for (const Words& words : {Words{"grade", "w.c", "--tests", "p"}, Words{"stress", "w.c"}}) {
        const Reply reply = invoke({.arguments = words, .directory = folder.path()});
        EXPECT_THAT(reply.out, AllOf(HasSubstr("##\\x5berror]x"), Not(HasSubstr("##["))));
    }
}

TEST(CheckSummary, ALongCaseNameIsCutToKeepItsRowWhole) {
    const std::string name = "secret/007-a-very-long-name";
    const grader::CheckedSubmission row{
        "a.c", {.cases = {{name, {grader::Verdict::wrong_answer}}}}, true};
    const grader::CheckReport report{.packages = {{.submissions = {row}}}};
    EXPECT_THAT(render_summary(report, {}, 45),
                HasSubstr("\n  FAIL WA  a.c   0.00 s  secret/007-a-very...\n"));
    EXPECT_THAT(render_summary(report, {}, {}), HasSubstr(name));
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
    const grader::JunitCase failed{bytes, grader::JunitCase::Status::failure, bytes, bytes, bytes};
    pugi::xml_document xml;
    ASSERT_TRUE(xml.load_string(grader::render_junit({{bytes, {failed, {"fine"}}}}).c_str()));
    const pugi::xml_node failure = xml.select_node("//failure").node();
    EXPECT_EQ(failure.attribute("message").value(), shown);
    EXPECT_EQ(failure.text().get(), shown + '\n');
    EXPECT_EQ(xml.child("testsuites").attribute("tests").as_int(), 2);
    EXPECT_EQ(xml.child("testsuites").attribute("failures").as_int(), 1);
}

TEST_F(CheckReports, NoReportReplacesAFileThatTheRunReads) {
    folder.write("tests/1.in", "1\n");
    folder.write("tests/1.ans", "2\n");
    folder.write("mine.c", solution(""));
    make_new();
    put("submissions/submissions.yaml", "");
    EXPECT_EQ(check({"p", "--json", "p/submissions/submissions.yaml"}).exit_code, 2);
    EXPECT_EQ(folder.read("p/submissions/submissions.yaml"), "");
    folder.write("tests/problem.xml", "<problem/>");
    EXPECT_EQ(
        run({"grade", "mine.c", "--tests", "tests", "--junit", "tests/problem.xml"}).exit_code, 2);
    EXPECT_EQ(folder.read("tests/problem.xml"), "<problem/>");
}

TEST_F(CheckReports, AnIgnoredCodeIsCountedAndDecidesNothing) {
    make_new();
    put("answer_validators/a.ctd", "INT(2, 4) NEWLINE\n");
    EXPECT_THAT(findings(1), ElementsAre("error invalid-answer 3.ans"));
    EXPECT_THAT(findings(0, {"p", "--ignore", "invalid-answer"}), IsEmpty());
    EXPECT_EQ(json["ignored"], 1);
}

TEST_F(CheckReports, TheDifferenceIsFoundFarIntoAnOutput) {
    std::string answer;
    for (int i = 1; i <= 20000; ++i) answer += std::to_string(i) + '\n';
    folder.write("p/1.in", "1\n");
    folder.write("p/1.ans", answer);
    const Json failed = graded(program(
        R"(for (int i = 1; i <= 20000; ++i) printf("%d\n", i + (i == 15000));)"))["cases"][0];
    EXPECT_THAT(run({"grade", "mine.c", "--tests", "p"}).out, HasSubstr("line 15000, column 1"));
    EXPECT_EQ(failed["difference"]["found"]["line"], 15000);
}

}  // namespace check_reports_test
}  // namespace cli::check_package_test
