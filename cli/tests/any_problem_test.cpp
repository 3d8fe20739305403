// Finding and shrinking a failure from nothing but samples, a validator and a reference.
#include "cli/tests/check_package_fixture.h"
#include "grader/os/text.h"

namespace cli {
namespace any_problem_test {

using namespace check_package_test;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

// The reference prints 0 for every input, and the solution prints 1 if its condition holds.
struct AnyProblem : Fixture {
    void make(const std::string& validator, const Words& samples, const std::string& reading,
              const std::string& condition) const {
        folder.write("v.ctd", validator);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            folder.write("tests/" + std::to_string(i) + ".in", samples[i]);
            folder.write("tests/" + std::to_string(i) + ".ans", "0\n");
        }
        folder.write("right.c", program("puts(\"0\");"));
        folder.write("mine.c", program(reading + "\nprintf(\"%d\\n\", " + condition + ");"));
    }

    void make_array(const std::string& condition) const {
        make("INT(1, 1000, n) NEWLINE REP(n, SPACE) INT(1, 1000) END NEWLINE",
             {"3\n5 1 4\n", "5\n9 2 6 3 7\n"},
             R"(int n, a[1000], most = 0, twins = 0; scanf("%d", &n);
                for (int i = 0; i < n; ++i) {
                    scanf("%d", a + i);
                    if (a[i] > most) most = a[i];
                    for (int j = 0; j < i; ++j) twins |= a[j] == a[i];
                })",
             condition);
    }

    Json stress(Words flags) const {
        flags.insert(flags.begin(), {"stress", "mine.c", "--tests", "tests", "--reference",
                                     "right.c", "--validator", "v.ctd"});
        return judged(flags);
    }

    // Every result is also put to the validator.
    std::string smallest(const Words& flags) const {
        const Json result = stress(flags);
        EXPECT_EQ(result["verdict"], "WA") << result;
        std::string input = result.at("counterexample").at("input");
        EXPECT_EQ(check({folder.write("found.in", input), "--validator", "v.ctd"}).exit_code, 0)
            << input;
        return input;
    }

    std::string shrunk(const std::string& input) const {
        return smallest({"--from", folder.write("big.in", input)});
    }
};

TEST_F(AnyProblem, VariesTheSamplesAlikeAtAnyNumberOfJobs) {
    make_array("twins");
    EXPECT_EQ(smallest({"--count", "500"}), "2\n1 1\n");
    EXPECT_EQ(stress({"--count", "500", "-j", "1"})["cases_tried"],
              stress({"--count", "500", "-j", "5"})["cases_tried"]);
}

TEST_F(AnyProblem, ReachesBoundsThatNoSampleHas) {
    make_array("most == 1000");
    EXPECT_EQ(smallest({"--count", "2000"}), "1\n1000\n");
}

TEST_F(AnyProblem, NeverTriesAnInvalidInput) {
    make_array("n < 1 || n > 1000 || most > 1000 || scanf(\"%d\", &n) == 1");
    const Json result = stress({"--count", "300"});
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_EQ(result["cases_tried"], 300);
}

TEST_F(AnyProblem, ShrinksATreeAndKeepsItOne) {
    make(R"(INT(2, 1000, n) NEWLINE
            REPI(i, n - 1) INT(1, i + 1) SPACE INT(i + 2, i + 2) NEWLINE END)",
         {"3\n1 2\n2 3\n", "5\n1 2\n1 3\n2 4\n3 5\n"},
         R"(int n, a, b, most = 0, degree[1001] = {0}; scanf("%d", &n);
            while (scanf("%d %d", &a, &b) == 2) if (++degree[a] > most) most = degree[a];)",
         "most >= 3");
    std::string tree = "200\n";
    for (int i = 2; i <= 200; ++i) {
        tree += std::to_string((i + 1) / 3) + ' ' + std::to_string(i) + '\n';
    }
    EXPECT_EQ(shrunk(tree), "4\n1 2\n1 3\n1 4\n");
}

TEST_F(AnyProblem, ShrinksAGrid) {
    make(
        R"(INT(1, 99, r) SPACE INT(1, 99, c) NEWLINE REP(r) REP(c) REGEX("[.#]") END NEWLINE END)",
        {"2 3\n.#.\n#..\n", "3 1\n.\n#\n.\n"},
        R"(char row[200]; int found = 0; while (scanf("%s", row) == 1) found |= !!strstr(row, "##");)",
        "found");
    std::string grid = "30 40\n";
    for (int row = 0; row < 30; ++row) {
        grid += std::string(20, '.') + (row == 17 ? "##" : ".#") + std::string(18, '.') + '\n';
    }
    EXPECT_EQ(shrunk(grid), "1 2\n##\n");
}

TEST_F(AnyProblem, ShrinksSeveralTestsInOneFile) {
    make(
        "INT(1, 99, t) NEWLINE REP(t) INT(1, 99, n) NEWLINE REP(n, SPACE) INT(1, 99) END NEWLINE "
        "END",
        {"2\n3\n1 2 3\n1\n5\n", "3\n1\n4\n2\n7 7\n4\n1 2 8 9\n"},
        R"(int n, found = 0; while (scanf("%d", &n) == 1) found |= n == 77;)", "found");
    std::string tests = "50\n";
    for (int i = 0; i < 50; ++i) tests += "4\n5 " + std::to_string(40 + i) + " 6 7\n";
    EXPECT_EQ(shrunk(tests), "1\n1\n77\n");
}

TEST_F(AnyProblem, SaysWhenAlmostNoVariationIsValid) {
    make(R"(STRING("only") NEWLINE)", {"only\n"}, "", "0");
    EXPECT_THAT(run({"stress", "mine.c", "--tests", "tests", "--reference", "right.c",
                     "--validator", "v.ctd", "--count", "50"})
                    .err,
                HasSubstr("almost no variation was valid"));
}

TEST_F(AnyProblem, WithoutAValidatorADifferenceIsNoVerdictAndEntersNoPackage) {
    make_array("most > 9");
    make_new();
    const Words words{"stress",      "mine.c",  "--tests", "tests",
                      "--reference", "right.c", "--out",   "p/data/secret"};
    const Reply reply = run(words);
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, testing::AllOf(testing::StartsWith("DIFF"), HasSubstr("describe")));
    const Json found = judged(words)["counterexample"];
    EXPECT_EQ(found["validated"], false);
    EXPECT_EQ(found["input"], "2\n1 10\n");
    EXPECT_TRUE(found["saved_as"].is_null());
}

TEST_F(AnyProblem, AGeneratorsFailureComesWithASmallerGuess) {
    make_array("most > 9");
    folder.write("gen.c", program(R"(printf("6\n3 1 4 1 %d 9\n", 50 + atoi(argv[1]) % 9);)"));
    const Json result = judged(
        {"stress", "mine.c", "--tests", "tests", "--reference", "right.c", "--generator", "gen.c"});
    EXPECT_EQ(result["verdict"], "WA");
    EXPECT_EQ(result["counterexample"]["validated"], true);
    EXPECT_THAT(result["counterexample"].value("smaller_guess", ""),
                testing::AnyOf("2\n1 10\n", "2\n10 1\n"));
}

TEST_F(AnyProblem, ReadsTheSamplesThatContestantsToolsLeave) {
    make_array("most > 4");
    folder.write("a/in1.txt", "1\r\n5\r\n");
    folder.write("a/out1.txt", "1\n");
    folder.write("a/ans1.txt", "0\n");
    folder.write("b/input1.txt", "1\n5");
    folder.write("b/output1.txt", "0");
    const std::string tests = R"({"timeLimit": 2500, "tests": [{"input": "1\n5", "output": "0"}]})";
    folder.write("c/.cph/.mine.c_0a.prob", tests);
    folder.write("d.json", tests);
    for (const char* path : {"a", "b", "c", "d.json"}) {
        EXPECT_EQ(judged({"grade", "mine.c", "--tests", path})["verdict"], "WA") << path;
    }
    EXPECT_THAT(run({"grade", "mine.c", "--tests", "c"}).out, HasSubstr("2.5 s"));
    folder.write("d.json", "{\"tests\": [\n{\"input\": }]}");
    EXPECT_THAT(run({"grade", "mine.c", "--tests", "d.json"}).err, HasSubstr("line 2"));
}

TEST_F(AnyProblem, FindsTheShapeThatIsSlowThoughTheReferenceIsTooAndSaysWhatWasTried) {
    const std::string reading = R"(int n, a, b = -1, rises = 0; scanf("%d", &n);
        for (; scanf("%d", &a) == 1; b = a) rises += a > b;)";
    make("INT(1, 5000, n) NEWLINE REP(n, SPACE) INT(0, 10^9) END NEWLINE", {"3\n5 1 4\n"},
         reading + "if (rises == 5000) spin(9);", "n == 2");
    folder.write("right.c", program(reading + "if (n > 1000) spin(9); puts(\"0\");"));
    const Json slow = stress({"--find", "slow", "--time-limit", "0.2"});
    EXPECT_EQ(slow["verdict"], "TLE");
    EXPECT_THAT(slow["counterexample"].value("origin", ""), HasSubstr("with n = 5,000"));
    EXPECT_EQ(stress({"--find", "wrong", "--time-limit", "0.2"})["verdict"], "WA");

    make_array("0");
    EXPECT_THAT(
        stress({"--find", "slow"})["notes"].dump(),
        testing::AllOf(HasSubstr("Slowest: "), HasSubstr("No input above n = 1,000 was valid")));
}

TEST_F(AnyProblem, FromTakesTheAnswerBesideTheFile) {
    make_array("0");
    folder.write("big.ans", "7\n");
    EXPECT_EQ(judged({"stress", "mine.c", "--tests", "tests", "--from",
                      folder.write("big.in", "1\n5\n")})["verdict"],
              "WA");
}

TEST_F(AnyProblem, DescribeWritesAValidatorAndNeverOverwrites) {
    make_array("0");
    const Words words{"describe", "tests", "--validator", "v.ctd", "--out", "own.ctd"};
    ASSERT_EQ(run(words).exit_code, 0);
    EXPECT_EQ(check({folder.write("a.in", "2\n1000 1\n"), "--validator", "own.ctd"}).exit_code, 0);
    EXPECT_EQ(check({folder.write("b.in", "2\n1001 1\n"), "--validator", "own.ctd"}).exit_code, 1);
    folder.write("own.ctd", "mine");
    EXPECT_EQ(run(words).exit_code, 2);
    EXPECT_EQ(folder.read("own.ctd"), "mine");
    EXPECT_THAT(run({"describe", "tests"}).out, HasSubstr("INT(3, 5, n) NEWLINE  # guess"));
}

TEST_F(AnyProblem, TheContestantIsNotBlamedWhereAcceptedSolutionsDisagree) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/accepted/a_wrong.c", solution("n += n == 8;"));
    put("submissions/submissions.yaml", "accepted/a_wrong.c:\n  model_solution: true\n");
    folder.write("mine.c", solution(""));
    const Json result =
        judged({"stress", "mine.c", "--tests", "p", "--count", "300", "--out", "p/data/secret"});
    EXPECT_EQ(result["verdict"], "JE");
    EXPECT_THAT(result.value("message", ""), HasSubstr("disagree"));
    EXPECT_TRUE(result["counterexample"]["saved_as"].is_null());
}

// A folder of samples for doubling a digit, with a reference.
struct Pasted : Fixture {
    void SetUp() override {
        folder.write("right.c", solution(""));
        folder.write("v.ctd", "INT(1, 9) NEWLINE\n");
        folder.write("s/in1.txt", "1\n");
        folder.write("s/out1.txt", "2\n");
    }

    Reply stress(const std::string& quirk, const std::string& reference = "right.c") const {
        return run({"stress", folder.write("mine.c", solution(quirk)), "--tests", "s",
                    "--reference", reference, "--validator", "v.ctd", "--count", "100", "--out",
                    "s"});
    }
};

TEST_F(Pasted, AReferenceThatFailsASampleJudgesNobody) {
    const Reply reply = stress("", folder.write("bad.c", solution("++n;")));
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("bad.c gets WA on test in1"));
}

TEST_F(Pasted, StrayBlanksChangeNothing) {
    const std::string clean = run({"describe", "s"}).out;
    for (const char* pasted : {"1", "1 \n", "1\t\n\n", "\n1\n", "1\u00a0\r\n"}) {
        folder.write("s/in1.txt", pasted);
        EXPECT_EQ(run({"describe", "s"}).out, clean);
        const Reply reply = stress(";");
        EXPECT_EQ(reply.exit_code, 0) << reply.err;
        EXPECT_THAT(reply.err, testing::Not(HasSubstr("not valid")));
    }
}

TEST_F(Pasted, ASavedCaseJoinsTheSamples) {
    EXPECT_EQ(stress("n += n == 5;").exit_code, 1);
    EXPECT_EQ(judged({"grade", "right.c", "--tests", "s"})["cases"].size(), 2U);
}

TEST_F(Pasted, ALetterOfSeveralBytesStaysWhole) {
    folder.write("s/in1.txt", "да\n");
    folder.write(
        "letters.c",
        program(
            R"(int n = 0, c; while ((c = getchar()) > 10) n += (c & 192) != 128; printf("%d\n", n);)"));
    folder.write("bytes.c",
                 program(R"(int n = 0; while (getchar() > 10) ++n; printf("%d\n", n / 2);)"));
    EXPECT_EQ(judged({"stress", "bytes.c", "--tests", "s", "--reference", "letters.c", "--count",
                      "200"})["verdict"],
              "AC");
    EXPECT_TRUE(grader::is_utf8(run({"describe", "s"}).out));
}

using Search = Fixture;

TEST_F(Search, FindsWhereTheAcceptedSolutionsDisagreeAndTheBoundsNotReached) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/accepted/weak.c", solution("n += n == 8;"));
    EXPECT_THAT(findings(0), IsEmpty());
    EXPECT_THAT(findings(1, {"p", "--search", "200"}),
                testing::IsSupersetOf(
                    {"error accepted-disagree weak.c", "warning bounds-not-reached data"}));
    EXPECT_THAT(message_of("bounds-not-reached"), HasSubstr("up to 3 in the data, but 9 is valid"));
    EXPECT_EQ(json["findings"].front()["input"], "9\n");
    EXPECT_EQ(json["findings"].back()["input"], "8\n");
}

TEST_F(Search, OneCauseIsOneFindingAndEqualAnswersAreOneCamp) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/accepted/a_wrong.c", solution("n += n > 6;"));
    put("submissions/accepted/spaced.c", solution("putchar(' ');"));
    const Words found = findings(1, {"p", "--search", "100", "--ignore", "bounds-not-reached"});
    EXPECT_THAT(found, Contains(HasSubstr("accepted-disagree")).Times(1));
    EXPECT_THAT(message_of("accepted-disagree"), HasSubstr("right.c (and 1 more) prints"));
}

TEST_F(Search, AnInputWhoseAnswerTheCheckerRefusesCostsOnlyThatInput) {
    make_new("limits: {time_limit: 1}\n");
    put("output_validator/c.c",
        program(R"(int answer, found; fscanf(fopen(argv[2], "r"), "%d", &answer);
        return answer == 10 ? 1 : scanf("%d", &found) == 1 && found == answer ? 42 : 43;)"));
    const Json result =
        judged({"stress", folder.write("mine.c", solution("")), "--tests", "p", "--count", "100"});
    EXPECT_EQ(result["verdict"], "AC");
    EXPECT_THAT(result.value("caveat", ""), HasSubstr("left out"));
}

TEST_F(Search, HoldsTheReferenceToTheOthersWhereAnOutputMayBeatTheAnswer) {
    make_new("limits: {time_limit: 1}\n");
    put("output_validator/at_least.c", program(R"(
        int answer, found;
        fscanf(fopen(argv[2], "r"), "%d", &answer);
        return scanf("%d", &found) == 1 && found >= answer ? 42 : 43;)"));
    put("submissions/accepted/a_low.c", solution("n -= n == 8;"));
    EXPECT_THAT(findings(1, {"p", "--search", "200"}), Contains("error accepted-disagree a_low.c"));

    // Nor is a solution's own copy its reference.
    folder.write("mine.c", solution("n -= n == 8;"));
    EXPECT_THAT(judged({"stress", "mine.c", "--tests", "p", "--count", "300"}).value("message", ""),
                HasSubstr("disagree"));
}

TEST_F(Search, GivesTheCommandThatCatchesASurvivor) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/wrong_answer/w.c", solution("n += n == 8;"));
    EXPECT_THAT(findings(1, {"p", "--search", "200"}), Contains("error missing-verdict w.c"));
    for (const Json& each : json["findings"]) {
        if (each["code"] != "missing-verdict") continue;
        const std::string remedy = each["remedy"];
        EXPECT_EQ(run(grader::pieces_of(remedy.substr(remedy.find("stress ")), " ")).exit_code, 1);
    }
    findings(0);
}

TEST_F(AnyProblem, JoinsNumbersWhoseSumFails) {
    make_array("a[0] + (n > 1 ? a[1] : 0) + (n > 2 ? a[2] : 0) >= 900");
    EXPECT_EQ(shrunk("3\n300 300 300\n"), "1\n900\n");
}

TEST_F(AnyProblem, ShrinksAPermutationAndKeepsItOne) {
    make("INT(1, 999, n) NEWLINE REPI(i, n, SPACE) INT(1, n, p[i]) END NEWLINE ASSERT(UNIQUE(p))",
         {"3\n2 1 3\n", "5\n1 3 2 5 4\n"},
         R"(int n, a, b = 0, c = 0, found = 0; scanf("%d", &n);
            for (; scanf("%d", &a) == 1; c = b, b = a) found |= a < b && b < c;)",
         "found");
    std::string numbers = "100\n100 99 98";
    for (int i = 1; i < 98; ++i) numbers += ' ' + std::to_string(i);
    EXPECT_EQ(shrunk(numbers + '\n'), "3\n3 2 1\n");
}

TEST_F(AnyProblem, ShrinksAStringWithItsLength) {
    make(R"(INT(1, 999, n) NEWLINE REP(n) REGEX("[a-z]") END NEWLINE)", {"3\nabc\n", "5\nhello\n"},
         R"(char text[1000]; scanf("%*d %s", text);)", R"(!!strstr(text, "zq"))");
    EXPECT_EQ(shrunk("202\n" + std::string(100, 'm') + "zq" + std::string(100, 'k') + '\n'),
              "2\nzq\n");
}

TEST_F(AnyProblem, ShrinksRowsUpToAnEndMark) {
    make(R"(WHILE(!MATCH("0")) INT(1, 99) SPACE INT(1, 99) NEWLINE END STRING("0 0") NEWLINE)",
         {"1 2\n0 0\n", "3 4\n5 6\n7 8\n0 0\n"},
         R"(int a, b, found = 0; while (scanf("%d %d", &a, &b) == 2) found |= a == 77;)", "found");
    std::string rows;
    for (int i = 1; i < 99; ++i) rows += std::to_string(i) + " 50\n";
    EXPECT_EQ(shrunk(rows + "0 0\n"), "77 1\n0 0\n");
}

TEST_F(AnyProblem, AGeneratorOfEmptyInputsIsNamed) {
    make_array("twins");
    folder.write("empty.c", program(R"(fopen("testcase.in", "w");)"));
    const Reply reply =
        run({"stress", "mine.c", "--reference", "right.c", "--generator", "empty.c"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("only empty inputs"));
}

}  // namespace any_problem_test
}  // namespace cli
