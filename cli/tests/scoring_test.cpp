// Groups and scores, in both of Kattis' formats and in Polygon's.
#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace scoring_test {

using namespace check_package_test;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// The group "a" has the inputs 4 and 5, and "b" has 6 and 7.
struct Scoring : Fixture {
    void add_groups() const {
        fs::remove_all(folder.path() / "p/data/secret");
        for (const int n : {4, 5, 6, 7}) {
            add_case(std::string(n < 6 ? "secret/a/" : "secret/b/") + std::to_string(n),
                     std::to_string(n) + '\n', std::to_string(2 * n) + '\n');
        }
    }

    void make_subtasks(const std::string& more_for_b = "") const {
        make_new("type: scoring\nlimits: {time_limit: 1}\n");
        add_groups();
        put("data/secret/a/test_group.yaml", "max_score: 30\n");
        put("data/secret/b/test_group.yaml", "max_score: 70\n" + more_for_b);
    }

    static std::string wrong_on(int n) { return solution("n += n == " + std::to_string(n) + ";"); }
    Json score_if_wrong_on(int n) const { return graded(wrong_on(n))["score"]; }
};

TEST_F(Scoring, AGroupGivesAllItsPointsOrNone) {
    make_subtasks();
    EXPECT_EQ(score_if_wrong_on(0), 100);
    EXPECT_EQ(score_if_wrong_on(4), 70);
    const Json result = graded(wrong_on(7));
    EXPECT_EQ(result["score"], 30);
    EXPECT_THAT(result["groups"],
                Contains(Json{{"name", "secret/a"}, {"verdict", "AC"}, {"score", 30}}));
    EXPECT_THAT(result["groups"],
                Contains(Json{{"name", "secret/b"}, {"verdict", "WA"}, {"score", 0}}));
}

TEST_F(Scoring, AGroupMayAddUpItsCasesOrNeedAnother) {
    make_subtasks("score_aggregation: sum\n");
    EXPECT_EQ(score_if_wrong_on(6), 65);
    make_subtasks("require_pass: secret/a\n");
    EXPECT_EQ(score_if_wrong_on(4), 0);
}

TEST_F(Scoring, AMinimumOverGroupsLooksPastOneThatIsPartlySolved) {
    make_subtasks();
    put("data/secret/test_group.yaml", "score_aggregation: min\n");
    for (const std::string group : {"a", "b"}) {
        put("data/secret/" + group + "/test_group.yaml",
            "max_score: 100\nscore_aggregation: sum\n");
    }
    EXPECT_EQ(graded(solution("n += n > 4;"))["score"], 0);
    EXPECT_EQ(score_if_wrong_on(4), 50);
}

TEST_F(Scoring, OnlyFullMarksLookLikeAPass) {
    make_subtasks();
    const Json result =
        graded(wrong_on(7), {"--csv", "r.csv", "--junit", "r.xml", "--html", "r.html"});
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_EQ(result["max_score"], 100);
    EXPECT_THAT(folder.read("r.csv"),
                testing::AllOf(HasSubstr(",PAC,"), testing::EndsWith(",100\r\n")));
    EXPECT_THAT(folder.read("r.xml"), HasSubstr("30/100 is not full marks"));
    EXPECT_THAT(folder.read("r.html"),
                testing::AllOf(HasSubstr(R"("verdict":"PAC")"), HasSubstr("30/100")));
    EXPECT_THAT(run({"grade", "mine.c", "--tests", "p"}).out,
                HasSubstr("0 of 1 solution with full marks"));
}

TEST_F(Scoring, AScoreThatALittleMoreTimeWouldChangeIsAWarning) {
    make_subtasks();
    make_new(
        "type: scoring\nlimits: {time_limit: 0.2, time_resolution: 0.1, time_multipliers: "
        "{time_limit_to_tle: 3}}\n");
    add_groups();
    put("data/secret/a/test_group.yaml", "max_score: 30\n");
    put("data/secret/b/test_group.yaml", "max_score: 70\n");
    put("submissions/partially_accepted/near.c", solution("if (n == 6) spin(0.3);"));
    EXPECT_THAT(findings(0), ElementsAre("warning score-near-limit near.c"));
}

TEST_F(Scoring, StressSavesNoCaseOutsideTheGroups) {
    make_subtasks();
    folder.write("mine.c", wrong_on(8));
    const Reply reply = run({"stress", "mine.c", "--tests", "p", "--out", "p/data/secret"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("such as p/data/secret/b"));
}

TEST_F(Scoring, APassFailProblemHasNoScore) {
    make_new();
    EXPECT_TRUE(graded(solution("")).at("score").is_null());
}

TEST_F(Scoring, EveryReportAndTheStoreCarryTheScore) {
    make_subtasks("score_aggregation: sum\n");
    const Words flags{"--store", "kept", "--csv", "r.csv", "--junit", "r.xml", "--html", "r.html"};
    EXPECT_EQ(graded(wrong_on(6), flags)["score"], 65);
    EXPECT_THAT(folder.read("r.csv"), HasSubstr(",65,"));
    EXPECT_THAT(folder.read("r.xml"), HasSubstr("\"65\""));
    EXPECT_THAT(folder.read("r.html"), HasSubstr("\"score\":65"));
    const Reply again = run({"grade", "mine.c", "--tests", "p", "--store", "kept"});
    EXPECT_THAT(again.out, HasSubstr("0 cases run"));
    EXPECT_THAT(again.out, testing::ContainsRegex("PAC .*65/100 +AC +30 +35"));
}

TEST_F(Scoring, CheckHoldsASubmissionToItsStatedScore) {
    make_subtasks();
    put("submissions/wrong_answer/w.c", wrong_on(7));
    put("submissions/submissions.yaml", "wrong_answer/w.c:\n  score: 30\n");
    EXPECT_THAT(findings(0), IsEmpty());
    EXPECT_EQ(json["packages"][0]["submissions"][1]["score"], 30);
    put("submissions/submissions.yaml", "wrong_answer/w.c:\n  score: [31, 100]\n");
    EXPECT_THAT(findings(1), ElementsAre("error unexpected-score w.c"));
}

TEST_F(Scoring, TheLegacyGraderObeysItsFlags) {
    make_legacy("type: scoring\n");
    add_groups();
    put("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n");
    put("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n");
    put("data/secret/a/testdata.yaml", "accept_score: 30\ngrader_flags: min\n");
    put("data/secret/b/testdata.yaml", "accept_score: 10\ngrader_flags: always_accept\n");
    EXPECT_EQ(score_if_wrong_on(1), 50);
    EXPECT_EQ(score_if_wrong_on(5), 20);
    EXPECT_EQ(score_if_wrong_on(6), 40);
}

TEST_F(Scoring, ACustomGraderGetsTheValidatorsScores) {
    make_legacy("type: scoring\nvalidation: custom score\n");
    put("output_validators/v.c", program(R"(char path[999]; int n = 0; scanf("%d", &n);
        fprintf(fopen(strcat(strcpy(path, argv[3]), "/score.txt"), "w"), "%d", n); return 42;)"));
    EXPECT_EQ(graded(solution(""))["score"], 2 + 4 + 6);
    put("data/secret/testdata.yaml", "grading: custom\n");
    put("graders/g.c", program(R"(double all = 1, one;
        while (scanf("%*s %lf", &one) == 1) all *= one;
        printf("AC %f\n", all);)"));
    EXPECT_EQ(graded(solution(""))["score"], 2 + 4 * 6);
}

struct Polygon : Fixture {
    void make(const std::string& tests, const std::string& groups = "",
              const std::string& judging = "", const std::string& assets = "") const {
        put("problem.xml", "<problem><judging " + judging + R"(><testset name="tests">
            <time-limit>1500</time-limit><memory-limit>268435456</memory-limit>
            <input-path-pattern>tests/%02d</input-path-pattern>
            <answer-path-pattern>tests/%02d.a</answer-path-pattern>
            <tests>)" + tests + "</tests><groups>" +
                               groups + R"(</groups></testset></judging>
            <files><executables><executable><source path="files/echo.c"/></executable></executables></files>
            <assets><checker><source path="files/check.c"/></checker>
            <validators><validator><source path="files/v.c"/></validator></validators>
            <solutions><solution tag="main"><source path="solutions/right.c"/></solution>
            <solution tag="wrong-answer"><source path="solutions/wrong.c"/></solution></solutions>)" +
                               assets + "</assets></problem>");
        put("files/echo.c", program("puts(argv[1]);"));
        put("files/v.c", program("return getchar() == '9' ? 3 : 0;"));
        // The sign does not matter.
        put("files/check.c", program(R"(int found = 0, expected;
            fscanf(fopen(argv[2], "r"), "%d", &found); fscanf(fopen(argv[3], "r"), "%d", &expected);
            return abs(found) != expected;)"));
        put("solutions/right.c", solution(""));
        put("solutions/wrong.c", solution("n += n == 2;"));
    }
};

TEST_F(Polygon, IsBuiltCheckedAndGradedByItsOwnPrograms) {
    make(R"(<test cmd="echo 1"/><test cmd="echo 2"/>)");
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    EXPECT_EQ(folder.read("p/tests/02.a"), "4\n");
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "WA"));
    EXPECT_EQ(json["packages"][0]["time_limit"], 1.5);
    EXPECT_EQ(graded(solution("n = -n;"))["verdict"], "AC");
    put("tests/01", "9\n");
    put("tests/01.a", "18\n");
    EXPECT_THAT(findings(1), Contains("error invalid-input 01"));
}

TEST_F(Polygon, ACompleteGroupNeedsAllItsTests) {
    make(R"(<test cmd="echo 1" group="1" points="10"/><test cmd="echo 2" group="2" points="20"/>
            <test cmd="echo 3" group="2" points="30"/>)",
         R"(<group name="2" points-policy="complete-group"/>)");
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    EXPECT_EQ(graded(solution(""))["score"], 60);
    EXPECT_EQ(graded(solution("n += n == 3;"))["score"], 10);
}

TEST_F(Polygon, BrokenXmlIsNamedWithItsLine) {
    put("problem.xml", "<problem>\n<judging>\n</problem>\n");
    const Reply reply = run({"grade", folder.write("a.c", solution("")), "--tests", "p"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("problem.xml:3"));
}

TEST_F(Polygon, AnswersAreWrittenThroughTheProblemsFiles) {
    make(R"(<test cmd="echo 1"/><test cmd="echo 2"/>)", "",
         R"(input-file="in.txt" output-file="out.txt")");
    const auto through_files = [](const std::string& quirk) {
        return program(R"(int n; fscanf(fopen("in.txt", "r"), "%d", &n);)" + quirk +
                       R"(fprintf(fopen("out.txt", "w"), "%d\n", 2 * n);)");
    };
    put("solutions/right.c", through_files(""));
    put("files/v.c", program("return getchar() < '1' || getchar() != '\\n' ? 3 : 0;"));
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    EXPECT_EQ(folder.read("p/tests/02.a"), "4\n");

    // With what a run by hand leaves behind.
    folder.write("mine/main.c", through_files("n += n == 5;"));
    folder.write("mine/in.txt", "0\n");
    folder.write("mine/out.txt", "0\n");
    const Json found =
        judged({"stress", "mine", "--tests", "p", "--count", "500"})["counterexample"];
    EXPECT_EQ(found["input"], "5\n");
    EXPECT_EQ(found["expected"], "10");
}

TEST_F(Polygon, ASolutionThatFailsATestIsNotAcceptedAndIsHeldToItsExtraTags) {
    make(R"(<test cmd="echo 1" group="x" points="10"/><test cmd="echo 2" group="y" points="20"/>)");
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    const Json result = graded(solution("n += n == 2;"));
    EXPECT_EQ(result["verdict"], "WA");
    EXPECT_EQ(result["score"], 10);
    const std::string xml = folder.read("p/problem.xml");
    for (const std::string group : {"x", "y"}) {
        put("problem.xml",
            grader::replaced(xml, R"(wrong.c"/>)",
                             R"(wrong.c"/><extra-tags><extra-tag tag="accepted" group=")" + group +
                                 R"("/></extra-tags>)"));
        findings(group == "x" ? 0 : 1);
    }
}

TEST_F(Polygon, GenTakesATestFromAFileAndAnAnswerFromTheInteractor) {
    make(R"(<test cmd="echo" from-file="2"/>)", "", "",
         R"(<interactor><source path="files/i.c"/></interactor>)");
    put("files/echo.c", program(R"(fputs("4\n", fopen("2", "w"));)"));
    put("files/i.c", program(R"(int n; fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n);
        fflush(stdout); scanf("%d", &n); fprintf(fopen(argv[2], "w"), "%d\n", n);)"));
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    EXPECT_EQ(folder.read("p/tests/01") + folder.read("p/tests/01.a"), "4\n8\n");
    make("<test/>");
    run({"gen", "p"});
    EXPECT_EQ(folder.read("p/tests/01"), "4\n");
}

TEST_F(Polygon, AnInteractorThatGivesPointsLetsTheSolutionEnd) {
    make(R"(<test cmd="echo 1" points="10"/>)", "", "",
         R"(<interactor><source path="files/i.c"/></interactor>)");
    put("files/i.c", program(R"(puts("1"); fputs("points 10", stderr); return 7;)"));
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    const Json result = graded(solution("spin(0.2);"));
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_EQ(result["score"], 10);
}

TEST_F(Polygon, GoesToKattisWithItsProgramsAndSolutions) {
    make(R"(<test cmd="echo 1"/><test cmd="echo 2"/>)");
    put("problem.xml",
        grader::replaced(grader::replaced(folder.read("p/problem.xml"), "check.c", "check.cpp"),
                         "v.c", "v.cpp"));
    put("files/testlib.h", "");
    for (const std::string name : {"files/check.c", "files/v.c"}) {
        put(name + "pp", "#include \"testlib.h\"\n" + folder.read("p/" + name));
    }
    ASSERT_EQ(run({"gen", "p"}).exit_code, 0);
    const Reply reply = run({"export", "p", "--format", "kattis", "--out", "out"});
    ASSERT_EQ(reply.exit_code, 0) << reply.err;
    findings(0, {"out"});
    EXPECT_THAT(verdicts(), ElementsAre("AC", "WA"));
}

TEST_F(Polygon, AnExportHasPlainLineEndingsAndNoBatchWithoutPoints) {
    make(
        R"(<test group="0" points="0"/><test group="1" points="20"/>)",
        R"(<group name="0" points-policy="complete-group"/><group name="1" points-policy="complete-group"/>)");
    for (const char* name : {"01", "01.a", "02", "02.a"}) {
        put(std::string("tests/") + name, "0\r\n");
    }
    const Reply reply = run({"export", "p", "--format", "dmoj", "--out", "dmoj", "--allow-loss"});
    ASSERT_EQ(reply.exit_code, 0) << reply.err;
    EXPECT_EQ(folder.read("dmoj/tests/02.in"), "0\n");
    EXPECT_THAT(folder.read("dmoj/init.yml"),
                testing::AllOf(HasSubstr("points: 20"), testing::Not(HasSubstr("points: 0"))));
}

}  // namespace scoring_test
}  // namespace cli
