// The check command on a package that is Snake's, or looks like it.
#include <gmock/gmock.h>

#include "cli/options.h"
#include "cli/tests/check_package_fixture.h"
#include "grader/os/text.h"

namespace cli::check_package_test {
namespace check_snake_package_test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct CheckSnakePackage : Fixture {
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
};

TEST_F(CheckSnakePackage, EveryFaultOfTextInSnakesCasesIsAnError) {
    make_snake();
    put("data/sample/1.ans", "2\r\n");
    put("data/secret/2.ans", std::string(grader::byte_order_mark) + "3\n");
    put("data/secret/3.ans", "4");
    EXPECT_THAT(findings(1),
                ElementsAre("error crlf 1.ans", "error bom 2.ans", "error no-final-newline 3.ans",
                            "warning bounds-not-reached data", "error survivors data"));
}

TEST_F(CheckSnakePackage, SnakeIsKnownByItsDataAndEachFaultIsToldOnce) {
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
    grader::Pool pool(1);
    const grader::CheckReport data =
        check_package(grader::read_package(folder.path() / "p"), {.data_only = true}, pool);
    EXPECT_EQ(data.findings.size(), 3);

    EXPECT_THAT(findings(1, {"p", "--fix"}), Not(Contains(HasSubstr("1.in"))));
    EXPECT_EQ(folder.read("p/data/sample/1.in"), "2\n0\n1\n5 D\n");
    EXPECT_EQ(folder.read("p/data/secret/3.ans"), "5\n");
}

TEST_F(CheckSnakePackage, SnakesInputWithOtherAnswersIsAnotherProblemUnlessNamedSnake) {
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

TEST_F(CheckSnakePackage, FixLeavesTheDataOfAnotherProblemAlone) {
    folder.write("tests/1.in", "alice\n");
    folder.write("tests/1.ans", "0042\n");
    findings(1, {"tests", "--fix"});
    EXPECT_EQ(folder.read("tests/1.ans"), "0042\n");
    folder.write("tests/2.in", "bob\n");
    folder.write("tests/3.in", "eve\n");
    EXPECT_THAT(findings(1, {"tests"}), ElementsAre("error not-snake tests"));
}

TEST_F(CheckSnakePackage, AStraySettingsFileDoesNotClaimTheGamesBelowIt) {
    folder.write("problem.yaml", "");
    folder.write("games/a.in", "2\n0\n1\n5 D\n");
    EXPECT_THAT(findings(0, {"games/a.in"}), IsEmpty());
}

}  // namespace check_snake_package_test
}  // namespace cli::check_package_test
