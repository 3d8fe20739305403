// Interactive and multi-pass problems, and the files that a solution is given.
#include "cli/tests/check_package_fixture.h"
#include "grader/tests/tools.h"

namespace cli {
namespace problem_types_test {

using namespace check_package_test;
using testing::ElementsAre;
using testing::HasSubstr;

struct Interactive : Fixture {
    // It sends the input, and expects the answer.
    void SetUp() override {
        make_new("type: interactive\nlimits: {time_limit: 0.2, time_resolution: 0.1}\n");
        put("output_validator/v.c", program(R"(int n, reply = 0; char rest;
            fscanf(fopen(argv[1], "r"), "%d", &n); printf("%d\n", n); fflush(stdout);
            return scanf("%d", &reply) == 1 && reply == 2 * n && scanf(" %c", &rest) != 1 ? 42 : 43;)"));
    }
};

TEST_F(Interactive, AFailureShowsTheEndOfTheDialogue) {
    EXPECT_EQ(graded(solution(""))["verdict"], "AC");
    const Json wrong = graded(solution("n += 20;"));
    EXPECT_EQ(wrong["verdict"], "WA");
    EXPECT_THAT(wrong["cases"][0].value("message", ""), HasSubstr("interactor: 1\nsolution:   42"));
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC"));
}

TEST_F(Interactive, ALineThatIsCutKeepsItsSpeaker) {
    put("output_validator/v.c",
        program(R"(for (int i = 0; i < 3000; ++i) putchar('7'), fflush(stdout);
        return 43;)"));
    EXPECT_THAT(graded(program("while (getchar() != EOF);"))["cases"][0].value("message", ""),
                HasSubstr("interactor: 777"));
}

TEST_F(Interactive, AFailedSolutionDoesNotWaitForItsInteractor) {
    put("output_validator/v.c", program("spin(20); return 1;"));
    EXPECT_EQ(graded(program("abort();"))["verdict"], "RTE");
}

TEST_F(Interactive, AMissingFlushIsTleWithAHint) {
    const Json result = graded(program(R"(int n; scanf("%d", &n); puts("2"); scanf("%d", &n);)"));
    EXPECT_EQ(result["verdict"], "TLE");
    EXPECT_THAT(result["cases"][0].value("message", ""), HasSubstr("flush"));
}

TEST_F(Interactive, TheSideThatEndsFirstDecides) {
    EXPECT_EQ(graded(program("abort();"))["verdict"], "RTE");
    EXPECT_EQ(
        graded("#include <unistd.h>\n" + program("close(1); usleep(300000); abort();"))["verdict"],
        "RTE");
    EXPECT_EQ(graded(program(

                  R"(puts("0"); fflush(stdout); while (getchar() != EOF); abort();)"))["verdict"],
              "WA");
    put("output_validator/v.c", program("return 1;"));
    EXPECT_EQ(graded(solution(""))["verdict"], "JE");
}

TEST_F(Interactive, AWrongAnswerCountsHoweverSoonTheCrashFollows) {
    put("output_validator/v.c",
        program("int n; spin(0.1); return scanf(\"%d\", &n) == 1 ? 43 : 42;"));
    EXPECT_EQ(graded(program(R"(puts("0"); fflush(stdout); abort();)"))["verdict"], "WA");
}

TEST_F(Interactive, TheLimitsOnOutputAndWallTimeHold) {
    EXPECT_EQ(graded(solution(R"(printf("%3000000s", "");)"), {"--output-limit", "1"})["verdict"],
              "OLE");
    const std::string dozes =
        "for (int i = 0; i < 200; ++i) putchar(' '), fflush(stdout), usleep(30000);";
    EXPECT_EQ(graded("#include <unistd.h>\n" + solution(dozes))["verdict"], "TLE");
}

TEST_F(Interactive, AnInteractorsPauseIsNotTheSolutions) {
    fs::remove_all(folder.path() / "p/data/sample");
    fs::remove(folder.path() / "p/data/secret/3.in");
    put("output_validator/v.c",
        "#include <unistd.h>\n" + program(R"(sleep(2); puts("1"); return 42;)"));
    EXPECT_EQ(graded(solution(""))["verdict"], "AC");
}

TEST_F(Interactive, CheckFindsAnInteractorThatJunkCrashes) {
    put("output_validator/v.c", program(R"(int n; puts("1"); fflush(stdout);
        if (scanf("%d", &n) != 1) abort();
        return n == 2 ? 42 : 43;)"));
    EXPECT_THAT(findings(1), ElementsAre("error judge-error output_validator"));
}

TEST_F(Interactive, TheSolutionCannotReadTheInteractorsFiles) {
    REQUIRE_SANDBOX();
    for (const char* file : {"p/data/sample/1.in", "p/output_validator/v.c"}) {
        EXPECT_EQ(graded(solution("if (fopen(\"" + (folder.path() / file).native() +
                                  "\", \"r\")) abort();"))["verdict"],
                  "AC");
    }
}

TEST_F(Interactive, StressVariesTheHiddenInput) {
    folder.write("mine.c", solution("n += n > 6;"));
    put("input_validators/v.c", strict_validator);
    const Json result = judged({"stress", "mine.c", "--tests", "p", "--count", "300"});
    EXPECT_EQ(result["verdict"], "WA");
    EXPECT_EQ(result["counterexample"]["input"], "7\n");
}

using ProblemTypes = Fixture;

TEST_F(ProblemTypes, EachPassGetsTheInputThatTheValidatorWrote) {
    make_new("type: multi-pass\nlimits: {time_limit: 1}\n");
    put("output_validator/v.c", program(R"(int n, reply = 0; char path[999];
        fscanf(fopen(argv[1], "r"), "%d", &n); scanf("%d", &reply);
        if (reply != 2 * n) return 43;
        if (n < 10) fprintf(fopen(strcat(strcpy(path, argv[3]), "/nextpass.in"), "w"), "%d\n", n + 10);
        return 42;)"));
    EXPECT_EQ(graded(solution(""))["verdict"], "AC");
    const Json result = graded(solution("n %= 10;"));
    EXPECT_EQ(result["verdict"], "WA");
    EXPECT_THAT(result["cases"][0].value("message", ""), HasSubstr("pass 2"));
}

TEST_F(ProblemTypes, TheScoreOfAnEarlyPassCounts) {
    make_new("type: [scoring, multi-pass]\nlimits: {time_limit: 1}\n");
    put("output_validator/v.c", "#include <unistd.h>\n" + program(R"(chdir(argv[3]);
        if (fopen("score.txt", "r")) return 42;
        fputs("20", fopen("score.txt", "w")); fputs("1\n", fopen("nextpass.in", "w"));
        return 42;)"));
    EXPECT_EQ(graded(solution(""))["score"], 40);
}

TEST_F(ProblemTypes, TestsThatASolutionCouldReadAreRefused) {
    make_new();
    folder.write("l.yaml", "c:\n  readable: [" + folder.path().native() + "]\n");
    const Reply reply = run({"grade", "p/submissions/accepted", "--languages", "l.yaml"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("solutions can read this folder"));
}

TEST_F(ProblemTypes, IncludedFilesAreBuiltWithEachSolution) {
    make_new();
    put("include/c/main.c",
        "int twice(int);\n" + program(R"(int n; scanf("%d", &n); printf("%d\n", twice(n));)"));
    EXPECT_EQ(graded("int twice(int n) { return n + n; }\n")["verdict"], "AC");
}

TEST_F(ProblemTypes, ACaseMayBringFilesAndASolutionWriteThemOnlyIfAllowed) {
    REQUIRE_SANDBOX();
    make_new();
    put("data/secret/3.files/note", "x");
    EXPECT_EQ(graded(solution(R"(if ((n == 3) != !!fopen("note", "r")) abort();)"))["verdict"],
              "AC");
    const std::string writes = solution(R"(if (!fopen("mine", "w")) abort();)");
    EXPECT_EQ(graded(writes)["verdict"], "RTE");
    make_new("allow_file_writing: true\n");
    EXPECT_EQ(graded(writes)["verdict"], "AC");
}

TEST_F(Interactive, PartialCreditIsNoPassAndACheckersPanicIsNoWrongAnswer) {
    make_new();
    folder.write("partial.c", program(R"(fputs("partially correct (0) no", stderr);)"));
    EXPECT_NE(graded(solution(""), {"--checker", "partial.c"})["verdict"], "AC");
    REQUIRE_TOOL("go");
    folder.write("panic.go", "package main\nfunc main() { panic(1) }\n");
    EXPECT_EQ(graded(solution(""), {"--checker", "panic.go"})["verdict"], "JE");
}

TEST_F(Interactive, WhatAHandRunLeftBesideACheckerHidesNoFeedback) {
    make_new("type: multi-pass\nlimits: {time_limit: 1}\n");
    put("output_validator/nextpass.in", "1\n");
    put("output_validator/run", R"(#!/bin/sh
read n <"$1"; read reply
[ "$reply" = $((2 * n)) ] || exit 43
[ "$n" -lt 10 ] && echo 10 >"$3/nextpass.in"
exit 42
)");
    fs::permissions(folder.path() / "p/output_validator/run", fs::perms::owner_all);
    EXPECT_EQ(graded(solution(""))["verdict"], "AC");
    EXPECT_EQ(graded(solution("n %= 10;"))["verdict"], "WA");
}

TEST_F(ProblemTypes, AWarmCheckerKeepsNothingFromTheCaseBefore) {
    make_new("type: scoring\nlimits: {time_limit: 1}\n");
    for (int n = 10; n < 28; ++n) {
        add_case("secret/" + std::to_string(n), std::to_string(n) + '\n', "0\n");
    }
    // A warm one is started through its server, and gives half marks here only to be told apart.
    put("output_validator/v.py", R"(import os, sys
n = int(open(sys.argv[1]).read())
assert not os.path.exists(sys.argv[3] + "/note")
open(sys.argv[3] + "/note", "w").close()
if int(input()) != 2 * n:
    sys.exit(43)
if n > 1 and "server" in open("/proc/self/cmdline").read():
    open(sys.argv[3] + "/score_multiplier.txt", "w").write("0.5")
sys.exit(42)
)");
    const Json result = graded(solution("n += n == 20;"), {"-j", "1"});
    Words failed;
    for (const Json& each : result["cases"]) {
        if (each["verdict"] != "AC") failed.push_back(each["name"]);
    }
    EXPECT_THAT(failed, ElementsAre("secret/20"));
    EXPECT_EQ(result["cases"].back()["score"], 2.5);
}

}  // namespace problem_types_test
}  // namespace cli
