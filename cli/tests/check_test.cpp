// The check command, on files and on folders of tests.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace check_test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Words = std::vector<std::string>;

constexpr const char* sample = "6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n";
constexpr const char* shortest = "2\n0\n1\n5 D\n";
constexpr const char* untidy = "2 \r\n0\r\n1\r\n05 d";

class Check : public testing::Test {
protected:
    Reply check(Words words, const std::string& input = "") const {
        words.insert(words.begin(), "check");
        return invoke({.arguments = words, .input = input, .directory = folder.path()});
    }

    void add_case(const std::string& name, const char* input, const char* answer) const {
        folder.write(name + ".in", input);
        folder.write(name + ".ans", answer);
    }

    grader::Scratch folder;
};

TEST_F(Check, ExtensionsMatchInEitherCaseAsInGrading) {
    add_case("t/1", sample, "9\n");
    folder.write("t/2.IN", shortest);
    folder.write("t/2.OUT", "3\n");
    for (const char* path : {"t", "t/2.OUT"}) {
        EXPECT_THAT(check({path}).out, HasSubstr("t/2.OUT:1:1: error: expected 2, found")) << path;
    }
}

TEST_F(Check, ACleanFilePassesOnceHoweverItIsSpelled) {
    folder.write("a.in", sample);
    const Reply reply = check({"a.in", "./a.in", "-"}, shortest);
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_EQ(reply.out, "2 files checked: no errors\n");
}

TEST_F(Check, GivesEveryFaultItsPlaceAndCause) {
    const Reply reply = check({"-"}, "6\r\n1\r\n7 4 \r\n1\r\n3 R\r\n");
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out,
                AllOf(HasSubstr("<stdin>:1:2: error: expected LF line endings, found CRLF [crlf]"),
                      HasSubstr(":3:1: error: expected the row"), HasSubstr(":3:4: error:"),
                      HasSubstr(":5:3: error:"), HasSubstr("1 file checked: 4 errors\n")));
}

TEST_F(Check, FixRewritesFormAndLeavesFilesWithWrongValues) {
    fs::permissions(folder.write("a.in", untidy), fs::perms::owner_all);
    folder.write("b.in", "1 \r\n0\n1\n5 D\n");
    const Reply reply = check({"--fix", "a.in", "b.in"});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, HasSubstr("a.in: fixed: "));
    EXPECT_EQ(folder.read("a.in"), shortest);
    EXPECT_EQ(fs::status(folder.path() / "a.in").permissions(), fs::perms::owner_all);
    EXPECT_EQ(folder.read("b.in"), "1 \r\n0\n1\n5 D\n");

    folder.write("a.in", untidy);
    EXPECT_EQ(check({"--fix", "a.in"}).exit_code, 0);
}

TEST_F(Check, AJobThatCannotBeDoneExitsWith2AndChangesNothing) {
    folder.write("a.in", untidy);
    folder.write("game.txt", sample);
    folder.write("empty/notes.txt", "");
    folder.write("piped/1.ans", "2\n");
    ASSERT_EQ(mkfifo((folder.path() / "piped/1.in").c_str(), 0600), 0);
    const std::vector<std::pair<Words, std::string>> mistakes{
        {{}, "expected a file or a folder"},
        {{"--fix", "a.in", "gone.in"}, "gone.in: cannot read"},
        {{"--fix", "a.in", "empty"}, "empty: no test cases"},
        {{"--fix", "a.in", "piped"}, "1.in: not a regular file"},
        {{"--fix", "a.in", "-"}, "standard input"},
        {{"--fix", "a.in", "--json", "gone/report.json"}, "cannot write"},
        {{"--json", "a.in", "game.txt"}, "would overwrite"},
        {{"--json", "game.txt", "a.in"}, "would overwrite"}};
    for (const auto& [words, message] : mistakes) {
        const Reply reply = check(words);
        EXPECT_EQ(reply.exit_code, 2) << message;
        EXPECT_THAT(reply.err, HasSubstr(message));
        EXPECT_EQ(folder.read("a.in"), untidy);
        EXPECT_EQ(folder.read("game.txt"), sample);
    }
}

TEST_F(Check, FindsWrongMissingOrphanedAndUncleanAnswers) {
    add_case("t/1", sample, "8\r\n");
    add_case("t/deep/2", shortest, "\xef\xbb\xbf 02");
    folder.write("t/deep/2.out", "2 2\n");
    folder.write("t/3.in", sample);
    folder.write("t/4.out", "9\n");
    folder.write("t/a.out", "a compiled program");
    add_case("t/5", sample, "");
    const Reply reply = check({"t", "--fix"});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(
        reply.out,
        AllOf(HasSubstr("t/1.ans:1:1: error: expected 9, found \"8\" [wrong-answer]"),
              HasSubstr("t/deep/2.ans: fixed: bom, leading-space, leading-zero, no-final-newline"),
              HasSubstr("t/deep/2.out:1:3: error:"), HasSubstr("t/3.in: error: expected 3.ans"),
              HasSubstr("t/4.out: error: expected 4.in"), Not(HasSubstr("a.out")),
              HasSubstr("t/5.ans:1:1: error: expected 9, found the end of the file"),
              HasSubstr("caught by 1 case.")));
    EXPECT_EQ(folder.read("t/1.ans"), "8\r\n");
    EXPECT_EQ(folder.read("t/deep/2.ans"), "2\n");
    EXPECT_EQ(folder.read("t/deep/2.out"), "2 2\n");
}

TEST_F(Check, ANamedAnswerIsHeldToItsInput) {
    add_case("1", sample, "9\n");
    add_case("2", sample, "10\n");
    EXPECT_EQ(check({"1.ans", "1.in"}).exit_code, 0);
    EXPECT_THAT(check({"2.ans"}).out, HasSubstr("[wrong-answer]"));
}

TEST_F(Check, DuplicatesAreFoundAcrossFormsOrdersAndFolders) {
    add_case("a/1", sample, "9\n");
    add_case("b/2", "6 3 5 3 2 5 3 4 3 3 D 15 L 17 D\n", "9\n");
    EXPECT_THAT(check({"a", "b"}).out,
                HasSubstr("b/2.in: warning: the same game as a/1.in, with the apples reordered"));
    EXPECT_THAT(check({"a", "./a/", "a/1.in"}).out, Not(HasSubstr("duplicate")));
}

TEST_F(Check, WeakDataFailsWithinAScreenAndIsToldTheRemedy) {
    add_case("t/1", shortest, "2\n");
    const Reply reply = check({"t"});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("t: warning: no case has N = 100, "),
                                 HasSubstr("would be accepted [survivors]"),
                                 HasSubstr("snakejudge gen --suite --out DIR")));
    EXPECT_LE(grader::lines_of(reply.out).size(), 24U);
    const std::string json = check({"t", "--json", "-", "-j", "1"}).out;
    EXPECT_THAT(json, AllOf(testing::StartsWith("{"), HasSubstr("\"ok\": false"),
                            HasSubstr("\"survivors\": [\n")));
    EXPECT_EQ(check({"t", "--json", "-", "-j", "4"}).out, json);
}

TEST_F(Check, TheRemedyClosesTheGapAndWarningsDoNotFail) {
    ASSERT_EQ(invoke({{"gen", "--suite", "--out", folder.path() / "t"}}).exit_code, 0);
    const Reply clean = check({"t"});
    EXPECT_EQ(clean.exit_code, 0) << clean.out;
    EXPECT_THAT(clean.out, testing::EndsWith(" checked: no errors\n"));

    add_case("t/again", sample, "9\n");
    const Reply warned = check({"t"});
    EXPECT_EQ(warned.exit_code, 0);
    EXPECT_THAT(warned.out, testing::EndsWith(" checked: no errors, 1 warning\n"));
}

TEST_F(Check, TheTerminalFoldsRepeatsAndJsonKeepsThemUpToItsCap) {
    // Two faults on each of a file's 100 turn lines.
    std::string input = "2\n0\n100\n";
    for (int time = 1; time <= 100; ++time) input += std::to_string(time) + " d \n";
    Words words{"--json", "report.json"};
    for (int i = 0; i < 51; ++i) words.push_back(folder.write(std::to_string(i) + ".in", input));
    const Reply reply = check(words);
    EXPECT_LE(grader::lines_of(reply.out).size(), 14U);
    EXPECT_THAT(reply.out, HasSubstr("and 5095 more [trailing-space] in 51 files"));
    EXPECT_THAT(folder.read("report.json"),
                AllOf(HasSubstr("/49.in"), HasSubstr("\"findings_omitted\": 200,")));

    words.emplace_back("--fix");
    EXPECT_THAT(check(words).out, HasSubstr("and 41 more files: lower-case, trailing-space"));
}

TEST_F(Check, NamesStayText) {
    folder.write("\x1b[2J\xff.in", untidy);
    EXPECT_THAT(check({"."}).out, AllOf(HasSubstr("\\x1b[2J\\xff.in"), Not(HasSubstr("\x1b"))));
    EXPECT_THAT(check({".", "--json", "-"}).out, HasSubstr("\\u001b[2J\xef\xbf\xbd.in"));
}

TEST(CheckSummary, BreaksBetweenWordsAndGivesColourNoWidth) {
    const grader::CheckReport report{
        {"a.in"},
        {{.code = "code", .file = "a.in", .message = "one two three four five six seven"}}};
    EXPECT_EQ(render_summary(report, {}, 25),
              "a.in: error: one two\n    three four five six\n    seven [code]\n1 file checked: 1 "
              "error\n");
    EXPECT_THAT(render_summary(report, {.enabled = true}, 25), HasSubstr(" one two\n    three "));
}

}  // namespace check_test
}  // namespace cli
