// The stress command, from its words to its reports.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/tests/invoke.h"
#include "grader/os/listing.h"
#include "grader/tests/scratch.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli {
namespace stress_test {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* right = SOURCE_DIR "/data/snake/submissions/accepted/timestamps.c";
constexpr const char* unmarked =
    SOURCE_DIR "/data/snake/submissions/wrong_answer/start_cell_unmarked.cpp";
constexpr const char* tail_first =
    SOURCE_DIR "/data/snake/submissions/wrong_answer/tail_moves_first.cpp";
constexpr const char* sample_3 = SOURCE_DIR "/data/snake/data/sample/3.in";

struct Stress : testing::Test {
    Reply stress(Words words) const {
        words.insert(words.begin(), "stress");
        return invoke({.arguments = words, .directory = scratch.path()});
    }

    // The submissions of the JSON report.
    Json results(Words words, int exit_code) const {
        words.insert(words.begin(), {"--json", "-"});
        const Reply reply = stress(words);
        EXPECT_EQ(reply.exit_code, exit_code) << reply.err;
        const Json report = Json::parse(reply.out);
        EXPECT_EQ(report.at("schema"), 1);
        EXPECT_EQ(report.at("ok"), exit_code == 0);
        return report.at("submissions");
    }

    void expect_refusal(const Words& words, const std::string& cause) const {
        const Reply reply = stress(words);
        EXPECT_EQ(reply.exit_code, 2) << cause;
        EXPECT_THAT(reply.err, HasSubstr(cause));
        EXPECT_EQ(reply.out, "");
    }

    void script(const std::string& name, const std::string& text) const {
        scratch.write_executable(name, "#!/bin/sh\n" + text + '\n');
    }

    grader::Scratch scratch;
};

// What does not depend on the clock.
Json essence_of(const Json& result) {
    const Json& found = result.at("counterexample");
    return {result.at("verdict"), result.at("cases_tried"), found.at("input"), found.at("output"),
            found.at("likely_faults")};
}

int size_that_the_suite_lacks() {
    std::set<int> sizes;
    for (const auto& file : fs::recursive_directory_iterator(SOURCE_DIR "/data/snake/data")) {
        if (file.path().extension() == ".in") sizes.insert(std::stoi(grader::first_bytes(file, 4)));
    }
    int size = snake::limits.size.min;
    while (sizes.contains(size)) ++size;
    return size;
}

TEST_F(Stress, GivesASmallValidInputAndTheCause) {
    const Json result = results({unmarked}, 1).at(0);
    EXPECT_EQ(result.at("verdict"), "WA");
    const Json& found = result.at("counterexample");
    const snake::Reading reading = snake::read_game(found.at("input").get<std::string>());
    ASSERT_TRUE(reading.diagnostics.empty());
    EXPECT_LE(reading.game->apples.size() + reading.game->turns.size(), 6U);
    EXPECT_EQ(found.at("expected"), std::to_string(snake::solve(*reading.game).time));
    EXPECT_NE(found.at("output"), found.at("expected"));
    EXPECT_EQ(found.at("likely_faults").at(0), "start-cell-unmarked");
    EXPECT_EQ(found.at("flaky"), false);
}

TEST_F(Stress, PrintsTheInputReadyToPasteAndNoEscapesInAPipe) {
    const Reply reply = stress({unmarked, "--json", "report.json", "--html", "page.html"});
    const Json found = Json::parse(scratch.read("report.json"))["submissions"][0]["counterexample"];
    EXPECT_THAT(reply.out,
                AllOf(StartsWith("WA "), HasSubstr('\n' + found.at("input").get<std::string>()),
                      HasSubstr(" head "), HasSubstr("Likely cause: "), Not(HasSubstr("\x1b"))));
    EXPECT_EQ(reply.err, "");
    EXPECT_THAT(scratch.read("page.html"), HasSubstr("start-cell-unmarked"));
    EXPECT_EQ(stress({unmarked, "--html", "-"}).out, scratch.read("page.html"));
}

TEST_F(Stress, TriesExactlyTheCountOnARightSolution) {
    for (const int count : {3, 150}) {
        const Json result = results({right, "--count", std::to_string(count)}, 0).at(0);
        EXPECT_EQ(result.at("verdict"), "AC");
        EXPECT_EQ(result.at("cases_tried"), count);
        EXPECT_TRUE(result.at("counterexample").is_null());
    }
    EXPECT_GE(results({right, "--seconds", "0.05"}, 0).at(0).at("cases_tried"), 1);
}

TEST_F(Stress, GivesTheSameResultAtAnyJobsAndFromItsOwnRepeatCommand) {
    const std::string name = "-it's $HOME\x1b.c";
    const std::string size = std::to_string(size_that_the_suite_lacks());
    scratch.write(name,
                  "#define main solve\n#define BAD_SIZE " + size + '\n' + scratch.read(right) + R"(
#undef main
int main(void) { int n; scanf("%d", &n); rewind(stdin); return n == BAD_SIZE ? 3 : solve(); })");
    const Json result = results({"--seed", "5", "--count", "9000", "-j1", "--", name}, 1).at(0);
    EXPECT_GT(result.at("cases_tried"), 100);

    const Reply again =
        invoke({.arguments = {"-c", result.at("repeat").get<std::string>() + " -j5 --json -"},
                .directory = scratch.path(),
                .program = {"bash"}});
    EXPECT_EQ(essence_of(Json::parse(again.out)["submissions"][0]), essence_of(result));
}

TEST_F(Stress, ShrinksAnInputOfTheUsers) {
    const Json results_of = results({tail_first, right, "--from", sample_3}, 1);
    EXPECT_EQ(results_of[0].at("cases_tried"), 1);
    EXPECT_LT(results_of[0]["counterexample"]["input"].get<std::string>().size(),
              scratch.read(sample_3).size());
    EXPECT_EQ(results_of[1].at("verdict"), "AC");

    scratch.write("windows.in",
                  "\xef\xbb\xbf"
                  "2\r\n0\r\n1\r\n1 d\r\n");
    const Reply passed = stress({right, "--from", "windows.in"});
    EXPECT_EQ(passed.exit_code, 0);
    EXPECT_THAT(passed.out, HasSubstr("passed the one case tried"));

    scratch.write("bad.in", "2\n1\n3 1\n1\n1 D\n");
    expect_refusal({right, "--from", "bad.in"}, "bad.in:3:1: ");
}

TEST_F(Stress, HardensASuiteWithEachCounterexampleOnce) {
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(stress({unmarked, unmarked, "--out", "a b/tests"}).exit_code, 1);
        EXPECT_EQ(grader::files_below(scratch.path() / "a b/tests").size(), 2U);
    }
    const auto exit_code = [&](const Words& words) {
        return invoke({.arguments = words, .directory = scratch.path()}).exit_code;
    };
    // Each on its own, since one case is too weak to pass as a suite.
    for (const fs::path& file : fs::directory_iterator(scratch.path() / "a b/tests")) {
        EXPECT_EQ(exit_code({"check", file}), 0);
    }
    EXPECT_EQ(exit_code({"grade", right, "--tests", "a b/tests"}), 0);
    EXPECT_EQ(exit_code({"grade", unmarked, "--tests", "a b/tests"}), 1);
}

TEST_F(Stress, GoesOnAfterSolutionsThatCannotRun) {
    scratch.write("class/1.c", "int main() { return x; }");
    script("class/3", "echo oops >&2; exit 7");
    EXPECT_THAT(results({"class"}, 1)[0].at("message").get<std::string>(), HasSubstr("1.c:1:"));

    fs::create_symlink("nowhere", scratch.path() / "class/2.c");
    const Json all = results({"class"}, 2);
    EXPECT_EQ(all[0].at("verdict"), "CE");
    EXPECT_EQ(all[1].at("verdict"), "JE");
    EXPECT_EQ(all[2].at("message"), "exit code 7\noops");
    EXPECT_THAT(all[2]["counterexample"]["input"].get<std::string>(), StartsWith("2\n0\n1\n"));
}

TEST_F(Stress, ShowsASanitizersLineInPlaceOfAGuess) {
    scratch.write("my.c", "int cells[2];\nint main(int n, char** words) { return cells[n + 1]; }");
    const Reply reply = stress({"my.c", "--sanitize"});
    EXPECT_EQ(reply.exit_code, 1) << reply.err;
    EXPECT_THAT(reply.out, AllOf(StartsWith("RTE "), HasSubstr("my.c:2: "),
                                 Not(HasSubstr("Likely cause")), HasSubstr(" --sanitize\n")));
}

TEST_F(Stress, RefusesBadFlagsBeforeAnythingRuns) {
    scratch.write("notes.txt", "mine");
    expect_refusal({}, "expected a solution");
    expect_refusal({right, "--count", "0"}, "--count: expected");
    expect_refusal({right, "--json", "-", "--html", "-"}, "cannot both write");
    expect_refusal({right, "--json", "x", "--html", "./x"}, "cannot both write");
    expect_refusal({right, "--html", "notes.txt"}, "will not overwrite");
    expect_refusal({right, "--out", "notes.txt/tests"}, "cannot save tests there");
    expect_refusal({"notes.txt", "--generator", right}, "go together");
    expect_refusal({"notes.txt", "--validator", right}, "for another problem");
}

TEST_F(Stress, WritesItsReportEvenIfStdoutFails) {
    const Reply reply = invoke({.arguments = {"stress", right, "--count", "1", "--json", "r.json"},
                                .directory = scratch.path(),
                                .stdout_file = "/dev/full"});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_EQ(Json::parse(scratch.read("r.json")).at("ok"), true);
}

// The problem is to count the bytes of a line of zeros.
struct OtherProblem : Stress {
    OtherProblem() {
        script("gen", "printf \"%0$((60 - $1 % 50))d\\n\" 0");
        script("ref", "read line; echo ${#line}");
        script("mine", "read line; [ ${#line} -ge 25 ] && line=; echo ${#line}");
    }

    static Words with(Words words) {
        words.insert(words.end(), {"--generator", "gen", "--reference", "ref"});
        return words;
    }
};

TEST_F(OtherProblem, KeepsTheShortestFailingInput) {
    const Json all = results(with({"mine", "ref", "--count", "20", "--out", "tests"}), 1);
    const Json& found = all[0].at("counterexample");
    EXPECT_EQ(all[0].at("cases_tried"), 1);
    EXPECT_EQ(found.at("input"), std::string(25, '0') + '\n');
    EXPECT_EQ(found.at("expected"), "25");
    EXPECT_EQ(found.at("likely_faults"), Json::array());
    EXPECT_EQ(scratch.read(found.at("saved_as").get<std::string>()),
              found.at("input").get<std::string>());
    EXPECT_EQ(all[1].at("cases_tried"), 20);
}

TEST_F(OtherProblem, BlamesAGeneratorOrReferenceThatFails) {
    script("ref", "echo why >&2");
    expect_refusal(with({"mine"}), "the reference ref failed on seed 1: printed nothing\nwhy");
    script("ref", "echo 1");
    script("gen", "[ $1 -ge 3 ] && echo broken >&2 && exit 4; echo 0");
    expect_refusal(with({"mine"}), "the generator gen failed on seed 3: exit code 4\nbroken");
    scratch.write("gen.c", "int main() { return x; }");
    expect_refusal({"mine", "--generator", "gen.c", "--reference", "ref"}, "does not compile");
}

TEST_F(OtherProblem, ShowsAndSavesTheInputOnWhichTheReferenceFails) {
    script("gen", "echo input$1");
    script("ref", "read line; [ $line = input3 ] && exit 1; echo ${#line}");
    expect_refusal(with({"mine", "--out", "tests"}), "\nInput\ninput3\n");
    const std::vector<fs::path> saved = grader::files_below(scratch.path() / "tests");
    ASSERT_EQ(saved.size(), 1U);
    EXPECT_EQ(scratch.read("tests" / saved[0]), "input3\n");
}

TEST_F(OtherProblem, SaysWhenTheGeneratorDoesNotKeepToItsSeed) {
    const auto said = [&](const std::string& generator) {
        script("gen", generator);
        const Reply reply = stress(with({"ref", "--count", "20"}));
        return reply.out + reply.err;
    };
    EXPECT_THAT(said("echo 7"), HasSubstr("but the generator gave only 1 different input for 20"));
    EXPECT_THAT(said("echo $(($1 % 3))"), HasSubstr("only 3 different inputs"));
    EXPECT_THAT(said("echo $$"), HasSubstr("two different inputs for seed 1"));
    EXPECT_THAT(said("echo $1"), Not(HasSubstr("the generator")));
}

// The problem is to print any two numbers with the given sum.
struct SeveralAnswers : Stress {
    SeveralAnswers() {
        script("right", "read n; echo 1 $((n - 1))");
        script("wrong", "read n; echo 1 $((n < 9 ? n - 1 : n))");
    }
};

TEST_F(SeveralAnswers, AreJudgedByTheChecker) {
    script("gen", "echo $1");
    script("ref", "read n; echo 0 $n");
    script("check", "read n <$1; read a b <$2; [ $((a + b)) = $n ]");
    const Json all = results({"right", "wrong", "--generator", "gen", "--reference", "ref",
                              "--checker", "check", "--count", "12"},
                             1);
    EXPECT_EQ(all[0].at("verdict"), "AC");
    EXPECT_EQ(all[1].at("counterexample").at("input"), "9\n");
    EXPECT_THAT(all[1].at("repeat").get<std::string>(), HasSubstr("--checker check"));
}

TEST_F(SeveralAnswers, AreJudgedByAPackagesCheckerFlagsAndLimits) {
    scratch.write("p/problem.yaml", "validation: custom\nvalidator_flags: strict\n");
    scratch.write("p/.timelimit", "0.1\n");
    script("p/output_validators/sum/run",
           "read n <$1; read a b; [ $4 = strict ] && [ $((a + b)) = $n ] && exit 42; exit 43");
    for (const std::string number : {"100", "20", "3"}) {
        scratch.write("p/data/secret/" + number + ".in", number + '\n');
        scratch.write("p/data/secret/" + number + ".ans", "0 " + number + '\n');
    }
    script("slow", "i=0; while [ $i -lt 9000000 ]; do i=$((i + 1)); done");
    const Json all = results({"right", "wrong", "slow", "--tests", "p"}, 1);
    EXPECT_EQ(all[0].at("verdict"), "AC");
    EXPECT_EQ(all[0].at("cases_tried"), 3);
    EXPECT_EQ(all[1].at("counterexample").at("input"), "20\n");
    EXPECT_EQ(all[2].at("message"), "used more than 0.1 s of CPU time");
}

}  // namespace stress_test
}  // namespace cli
