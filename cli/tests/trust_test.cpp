// Ways in which a verdict could be wrong, a check pass falsely, or a file be lost.
#include "cli/tests/check_package_fixture.h"
#include "grader/os/listing.h"
#include "grader/tests/tools.h"

namespace cli {
namespace trust_test {

using namespace check_package_test;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

using Trust = Fixture;

TEST_F(Trust, FixLeavesTheDataOfAnotherProblemAlone) {
    folder.write("tests/1.in", "alice\n");
    folder.write("tests/1.ans", "0042\n");
    findings(1, {"tests", "--fix"});
    EXPECT_EQ(folder.read("tests/1.ans"), "0042\n");
    folder.write("tests/2.in", "bob\n");
    folder.write("tests/3.in", "eve\n");
    EXPECT_THAT(findings(1, {"tests"}), ElementsAre("error not-snake tests"));
}

TEST_F(Trust, NoReportReplacesAFileThatTheRunReads) {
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

TEST_F(Trust, AHeaderOutsideTheSolutionIsPartOfItsKey) {
    make_new();
    fs::create_directory(folder.path() / "lib");
    folder.write("languages.yaml", "c:\n  flags: -I" + (folder.path() / "lib").native() + '\n');
    const auto verdict = [&] {
        return graded("#include <mine.h>\n" + solution("n += SLIP;"),
                      {"--languages", "languages.yaml", "--store", "kept"})["verdict"];
    };
    EXPECT_EQ(verdict(), "CE");
    folder.write("lib/mine.h", "#define SLIP 0\n");
    EXPECT_EQ(verdict(), "AC");
    folder.write("lib/mine.h", "#define SLIP 1\n");
    EXPECT_EQ(verdict(), "WA");
}

TEST_F(Trust, EachDialectOfCAndCppCompiles) {
    make_new();
    for (const auto& [name, source] : std::vector<std::pair<std::string, std::string>>{
             {"new.cpp", "#include <set>\n" + solution("n += std::set<int>().contains(n);")},
             {"old.cpp", "#include <iostream>\n" + solution("char s[9]; std::cin >> s + 1;")},
             {"old.c", R"(main() { int n; scanf("%d", &n); printf("%d\n", 2 * n); })"}}) {
        EXPECT_EQ(judged({"grade", folder.write(name, source), "--tests", "p"})["verdict"], "AC")
            << name;
    }
}

TEST_F(Trust, InputsThatNoValidatorSawDoNotPass) {
    make_new();
    fs::remove(folder.path() / "p/input_validators/v.c");
    put("input_validators/v.viva", "<n>;\n");
    EXPECT_THAT(findings(2), Contains("error not-checked data"));
    put("input_validators/v.ctd", "INT(1, 9) NEWLINE\n");
    EXPECT_THAT(findings(2), Contains("error not-checked v.viva"));
    findings(0, {"p", "--ignore", "not-checked"});
}

TEST_F(Trust, ValuesThatAJudgeRefusesAreErrors) {
    for (const char* keys :
         {"name: 2048\n", "name: A\nkeywords: [a, b]\n", "name: A\nuuid: 12\n"}) {
        make_legacy();
        put("problem.yaml", keys);
        EXPECT_THAT(findings(1), Contains("error bad-value problem.yaml")) << keys;
    }
}

TEST_F(Trust, TheNewFormatCountsStderrAndRestrictsLanguages) {
    const std::string noisy =
        solution(R"(for (int i = 0; i < 300; ++i) fprintf(stderr, "%5000d", i);)");
    make_legacy("limits: {output: 1}\n");
    EXPECT_EQ(graded(noisy)["verdict"], "AC");
    make_new("limits: {output: 1}\n");
    EXPECT_EQ(graded(noisy)["verdict"], "OLE");
    make_new("languages: [java]\n");
    EXPECT_EQ(graded(solution(""))["verdict"], "CE");
}

TEST_F(Trust, PartialCreditIsNoPassAndACheckersPanicIsNoWrongAnswer) {
    make_new();
    folder.write("partial.c", program(R"(fputs("partially correct (0) no", stderr);)"));
    EXPECT_NE(graded(solution(""), {"--checker", "partial.c"})["verdict"], "AC");
    REQUIRE_TOOL("go");
    folder.write("panic.go", "package main\nfunc main() { panic(1) }\n");
    EXPECT_EQ(graded(solution(""), {"--checker", "panic.go"})["verdict"], "JE");
}

TEST_F(Trust, AnIgnoredCodeIsCountedAndDecidesNothing) {
    make_new();
    put("answer_validators/a.ctd", "INT(2, 4) NEWLINE\n");
    EXPECT_THAT(findings(1), ElementsAre("error invalid-answer 3.ans"));
    EXPECT_THAT(findings(0, {"p", "--ignore", "invalid-answer"}), IsEmpty());
    EXPECT_EQ(json["ignored"], 1);
}

TEST_F(Trust, AFaultOfTheValidatorIsNotBlamedOnLooseFiles) {
    folder.write("a.in", "5\n");
    folder.write("v.ctd", "INT(1, 4) NEWLINE\n");
    EXPECT_THAT(findings(1, {"a.in", "--validator", "v.ctd"}),
                ElementsAre("error invalid-input a.in"));
    folder.write("v.ctd", "INT(1, n) NEWLINE\n");
    const Reply reply = check({"a.in", "--validator", "v.ctd"});
    EXPECT_NE(reply.exit_code, 0);
    EXPECT_THAT(reply.out + reply.err, HasSubstr("v.ctd:1"));
}

TEST_F(Trust, AStoredCheckSeesEveryChange) {
    make_new("limits: {time_limit: 1}\n");
    const Words words{"p", "--store", "kept"};
    const auto stored_bytes = [&] {
        std::uintmax_t bytes = 0;
        for (const auto& file : grader::files_below(folder.path() / "kept")) {
            bytes += fs::file_size(folder.path() / "kept" / file);
        }
        return bytes;
    };
    findings(0, words);
    const std::uintmax_t first = stored_bytes();
    findings(0, words);
    EXPECT_EQ(stored_bytes(), first);
    add_case("secret/3", "3\n", "7\n");
    EXPECT_THAT(findings(1, words), Contains("error unexpected-verdict right.c"));
    add_case("secret/3", "3\n", "6\n");
    put("data/secret/test_group.yaml", "input_validator_args: ['2']\n");
    EXPECT_THAT(findings(1, words), Contains("error invalid-input 3.in"));
}

TEST_F(Trust, QuickStopsAtTheFirstFailure) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/wrong_answer/w.c", solution("if (n == 3) abort(); ++n;"));
    EXPECT_THAT(findings(1), Contains("error unexpected-verdict w.c"));
    EXPECT_THAT(findings(0, {"p", "--quick"}), Not(Contains("error unexpected-verdict w.c")));
}

TEST_F(Trust, TheDifferenceIsFoundFarIntoAnOutput) {
    std::string answer;
    for (int i = 1; i <= 20000; ++i) answer += std::to_string(i) + '\n';
    folder.write("p/1.in", "1\n");
    folder.write("p/1.ans", answer);
    const Json failed = graded(program(
        R"(for (int i = 1; i <= 20000; ++i) printf("%d\n", i + (i == 15000));)"))["cases"][0];
    EXPECT_THAT(run({"grade", "mine.c", "--tests", "p"}).out, HasSubstr("line 15000, column 1"));
    EXPECT_EQ(failed["difference"]["found"]["line"], 15000);
}

TEST_F(Trust, NoCheckPassesWithASubmissionUnjudged) {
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

TEST_F(Trust, ADescriptionMayHaveAnyLineEndingsAndCase) {
    folder.write("a.in", "5\n");
    folder.write("v.CTD", "# A digit.\rINT(1, 9) NEWLINE\r");
    EXPECT_THAT(findings(0, {"a.in", "--validator", "v.CTD"}), IsEmpty());
}

TEST_F(Trust, AStraySettingsFileDoesNotClaimTheGamesBelowIt) {
    folder.write("problem.yaml", "");
    folder.write("games/a.in", "2\n0\n1\n5 D\n");
    EXPECT_THAT(findings(0, {"games/a.in"}), IsEmpty());
}

TEST_F(Trust, CheckGivesSubmissionsAnInputsOwnBytes) {
    make_new("limits: {time_limit: 1}\n");
    put("input_validators/v.c", program("return 42;"));
    put("data/secret/2.in", "2\r\n");
    put("submissions/accepted/right.c", solution("if (getchar() == '\\r') abort();"));
    EXPECT_THAT(findings(1), Contains("error unexpected-verdict right.c"));
}

TEST_F(Trust, ValidationTimeBindsInputValidatorsOnlyInTheLegacyFormat) {
    const std::string slow = program("spin(1.3); return 42;");
    make_new("limits: {validation_time: 1}\n");
    put("input_validators/v.c", slow);
    EXPECT_EQ(check({"p/data/sample/1.in"}).exit_code, 0);
    make_legacy("limits: {validation_time: 1}\n");
    put("input_validators/v.c", slow);
    EXPECT_NE(check({"p/data/sample/1.in"}).exit_code, 0);
}

TEST_F(Trust, ACondaWrapperGetsItsPrefixAndACompilerItsTimeLimit) {
    make_new("limits: {compilation_time: 1}\n");
    fs::create_directories(folder.path() / "env/conda-meta");
    folder.write_executable("env/bin/wrapped", R"(#!/bin/sh
test -n "$CONDA_PREFIX" || exit 1
if grep -q slow "$1"; then exec sleep 20; fi
)");
    folder.write("languages.yaml",
                 "own:\n  extensions: [.own]\n  tools: [wrapped]\n  probe: x\n  compile: '{tool} "
                 "{source}'\n  run: /bin/sh {folder}/{source}\n");
    const std::string path = (folder.path() / "env/bin:").native() + std::getenv("PATH");
    const auto summary_of = [&](const std::string& source) {
        return invoke({.arguments = {"grade", folder.write("a.own", source), "--tests", "p",
                                     "--languages", "languages.yaml"},
                       .environment = {"PATH=" + path},
                       .directory = folder.path()})
            .out;
    };
    EXPECT_THAT(summary_of("read n; echo $((2 * n))\n"), HasSubstr("1 of 1 solution accepted"));
    EXPECT_THAT(summary_of("# slow\n"), HasSubstr("limit of 1 s"));
}

TEST_F(Trust, ACacheThatVanishesInMidRunLeavesNoVerdictInTheStore) {
    for (int i = 0; i < 40; ++i) add_case(std::to_string(i), "1\n", "1\n");
    folder.write("a.py", "import time\ntime.sleep(0.03)\nprint(1)\n");
    const Call call{.arguments = {"grade", "a.py", "--tests", "p", "--store", "kept", "-j", "1"},
                    .environment = {"XDG_CACHE_HOME=" + (folder.path() / "cache").native()},
                    .directory = folder.path()};
    const fs::path logs = folder.path() / "kept/snakejudge-store-v2";
    Process first(call);
    for (int i = 0; i < 6000 && (!fs::exists(logs) || fs::is_empty(logs)); ++i) usleep(5000);
    fs::rename(folder.path() / "cache", folder.path() / "gone");
    EXPECT_THAT(first.wait().out, Not(HasSubstr("RTE")));
    EXPECT_EQ(invoke(call).exit_code, 0);
}

TEST_F(Trust, ALinkThatLeadsNowhereIsAFindingAndEndsNoCheck) {
    make_new("limits: {time_limit: 1}\n");
    put("submissions/accepted/linked/main.c", solution(""));
    fs::create_symlink("../../../../gone.h", folder.path() / "p/submissions/accepted/linked/a.h");
    EXPECT_THAT(findings(1, {"p", "--strict"}), Contains(HasSubstr("not-checked linked")));
    EXPECT_THAT(verdicts(), Contains("AC"));
}

TEST_F(Trust, WhatAHandRunLeftBesideACheckerHidesNoFeedback) {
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

TEST_F(Trust, AWarmCheckerKeepsNothingFromTheCaseBefore) {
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

TEST_F(Trust, ASecretCaseIsNotDroppedForItsTranscript) {
    make_new("type: interactive\nlimits: {time_limit: 1}\n");
    put("output_validator/v.c", program("return 42;"));
    put("data/secret/4.in", "4\n");
    put("data/secret/4.interaction", "<4\n>8\n");
    EXPECT_THAT(findings(1), Contains("error missing-answer 4.in"));
}

TEST_F(Trust, TheEntryPointAndTheLanguageThatAPackageNamesDecide) {
    REQUIRE_TOOL("javac");
    make_new("languages: [c, java]\nlimits: {time_limit: 5}\n");
    const auto main_of = [](const std::string& name, const std::string& factor) {
        return "public class " + name +
               " { public static void main(String[] a) { System.out.println(" + factor +
               " * new java.util.Scanner(System.in).nextInt()); } }\n";
    };
    put("submissions/accepted/two/A.java", main_of("A", "3"));
    put("submissions/accepted/two/B.java", main_of("B", "2"));
    put("submissions/accepted/plain.cpp", solution(""));
    put("submissions/submissions.yaml",
        "accepted/two: {entrypoint: B}\naccepted/plain.cpp: {language: c}\n");
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "AC", "AC"));
}

TEST_F(Trust, AStoredVerdictDoesNotOutliveItsDialect) {
    make_new("limits: {time_limit: 1}\n");
    const std::string source =
        folder.write("new.cpp", "consteval int two() { return 2; }\n" + solution(""));
    Words words{"grade", source, "--tests", "p", "--store", "store"};
    EXPECT_EQ(judged(words)["verdict"], "AC");
    words.insert(words.end(),
                 {"--languages", folder.write("strict.yaml", "version: 1\ncpp: {dialects: []}\n")});
    EXPECT_EQ(judged(words)["verdict"], "CE");
}

TEST_F(Trust, AValidatorThatIsNotRunPassesNoLooseFile) {
    make_new();
    put("input_validators/old.viva", "<n>;\n");
    EXPECT_THAT(findings(2, {"p/data/secret/2.in"}), ElementsAre("error not-checked old.viva"));
    EXPECT_EQ(check({"p/data/secret/2.in", "--validator", "p/input_validators/old.viva"}).exit_code,
              2);
}

TEST_F(Trust, InACheckASubmissionThatPrintsForEverIsTooSlow) {
    make_legacy("limits: {output: 1}\n");
    put(".timelimit", "0.2\n");
    put("submissions/time_limit_exceeded/endless.c",
        program(R"(while (clock() < 5 * CLOCKS_PER_SEC) printf("%9999d", 1);)"));
    put("submissions/wrong_answer/long.c", program(R"(printf("%2000000d", 1);)"));
    findings(0);
    EXPECT_THAT(verdicts(), ElementsAre("AC", "TLE", "OLE"));
}

}  // namespace trust_test
}  // namespace cli
