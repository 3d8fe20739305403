// Which problem a command works on.
#include "cli/tests/check_package_fixture.h"

namespace cli {
namespace which_problem_test {

using namespace check_package_test;
using testing::HasSubstr;

struct WhichProblem : Fixture {
    void SetUp() override {
        make_new("limits: {time_limit: 1}\n");
        folder.write("mine.c", solution(""));
    }

    Reply run_inside(const Words& words) const {
        return invoke({.arguments = words, .directory = folder.path() / "p/data"});
    }
};

TEST_F(WhichProblem, ItIsThePackageAroundTheSolutionOrTheWorkingFolder) {
    EXPECT_THAT(run({"grade", "p/submissions/accepted"}).out,
                HasSubstr("1 of 1 solution accepted (p: 3 cases"));
    EXPECT_EQ(run_inside({"grade", "../../mine.c"}).exit_code, 0);
    EXPECT_THAT(run_inside({"stress", "../../mine.c", "--count", "9"}).out,
                HasSubstr("The problem is p;"));
    EXPECT_THAT(run_inside({"gen"}).out, HasSubstr("3 up to date"));
    EXPECT_EQ(run_inside({"check"}).exit_code, 0);
    EXPECT_THAT(run_inside({"export", "--format", "flat", "--out", "../../flat"}).out,
                HasSubstr("3 cases of p "));
}

TEST_F(WhichProblem, ElsewhereOrWithOneOfItsFlagsItIsSnake) {
    EXPECT_THAT(run({"grade", "mine.c"}).out, HasSubstr("(Snake: "));
    EXPECT_THAT(run_inside({"gen", "--size", "7"}).out, testing::StartsWith("7\n"));
}

TEST_F(WhichProblem, AFolderOfPackagesIsCheckedAsThoseAndIsNoSetOfTests) {
    fs::copy(folder.path() / "p", folder.path() / "q", fs::copy_options::recursive);
    findings(0, {"."});
    EXPECT_EQ(json["packages"].size(), 2);
    const Reply reply = run({"grade", "mine.c", "--tests", "."});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("holds whole problems"));
}

TEST_F(WhichProblem, EveryCommandNamesAFormatThatIsNotRead) {
    for (const auto& [mark, name] : {std::pair{"problem.json", "tps"},
                                     {"task.yaml", "CMS"},
                                     {"PROBLEM", "rime"},
                                     {"init.yml", "DMOJ"},
                                     {"info.toml", "Library Checker"}}) {
        const std::string path = grader::replaced(name, " ", "");
        folder.write(fs::path(path) / mark, "");
        for (const Words& words : {Words{"grade", "mine.c", "--tests", path},
                                   {"stress", "mine.c", "--tests", path},
                                   {"check", path},
                                   {"gen", path},
                                   {"export", path, "--format", "flat", "--out", "o"}}) {
            const Reply reply = run(words);
            EXPECT_EQ(reply.exit_code, 2);
            EXPECT_THAT(reply.err, HasSubstr(std::string(name) + " (" + mark));
        }
    }
}

TEST_F(WhichProblem, AFolderThatMayBeTheCheckerStopsTheJudging) {
    for (const std::string name :
         {"output_validater", "Output Validator", "checker", "interactor"}) {
        put(name + "/v.c", program("return 43;"));
        const Reply reply = run({"grade", "mine.c", "--tests", "p"});
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr(name));
        fs::remove_all(folder.path() / "p" / name);
    }
}

TEST_F(WhichProblem, SnakesPackageGetsSnakesShrinkerAndDiagnosis) {
    const Json found =
        judged({"stress", SOURCE_DIR "/data/snake/submissions/wrong_answer/tail_moves_first.cpp",
                "--tests", SOURCE_DIR "/data/snake"})["counterexample"];
    EXPECT_EQ(found["likely_faults"], Json({"tail-cell-free"}));
}

}  // namespace which_problem_test
}  // namespace cli
