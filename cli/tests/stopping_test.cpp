// Ctrl-C and other signals leave no process behind, and no file where there is time to clean up.
#include <gmock/gmock.h>

#include <csignal>

#include "cli/tests/invoke.h"
#include "cli/tests/watch.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace stopping_test {

namespace fs = grader::fs;

struct Stopping : testing::TestWithParam<int> {};

TEST_P(Stopping, LeavesNoProcess) {
    const grader::Scratch scratch;
    scratch.write("tests/1.in", "");
    scratch.write("tests/1.ans", "9\n");
    // A length of sleep that no other process on the machine will have.
    const std::string mark = "30.0" + std::to_string(getpid()) + "0";
    scratch.write_executable(
        "solution", "#!/bin/sh\ntrap '' INT TERM HUP\nsleep " + mark + " & sleep " + mark + "\n");
    Process grading({.arguments = {"grade", "solution", "--tests", "tests", "--time-limit", "60"},
                     .directory = scratch.path()});
    ASSERT_TRUE(eventually([&] { return processes_naming(mark).size() == 2; }));

    grading.send(GetParam());

    EXPECT_EQ(grading.wait().signal, GetParam());
    EXPECT_TRUE(eventually([&] { return processes_naming(mark).empty(); }));
}

TEST_P(Stopping, LeavesNoWarmServer) {
    const grader::Scratch scratch;
    const fs::path cache = scratch.path() / "cache";
    scratch.write("a.c", "#include <unistd.h>\nint main() { return sleep(30); }\n");
    Process stressing({.arguments = {"stress", "a.c", "--jobs=1", "--time-limit=60"},
                       .environment = {"XDG_CACHE_HOME=" + cache.native()},
                       .directory = scratch.path()});
    // The server and its case. Compilers name the cache in no argument.
    ASSERT_TRUE(eventually([&] { return processes_naming(cache).size() == 2; }));

    stressing.send(GetParam());

    EXPECT_EQ(stressing.wait().signal, GetParam());
    EXPECT_TRUE(eventually([&] { return processes_naming(cache).empty(); }));
}

INSTANTIATE_TEST_SUITE_P(BySignal, Stopping, testing::Values(SIGINT, SIGTERM, SIGKILL));

// A folder with one case, and a `nap` that sleeps under a name which no other process has.
struct CtrlC : testing::Test {
    CtrlC() {
        scratch.write("tests/1.in", "1\n");
        scratch.write("tests/1.ans", "9\n");
        scratch.write_executable("right", "#!/bin/sh\necho 9\n");
        scratch.write_executable("nap", "#!/bin/sh\nexec sleep " + mark + '\n');
        fs::create_directory(scratch.path() / "tmp");
    }

    void interrupt(const std::vector<std::string>& words, const std::function<bool()>& is_time) {
        Process process({.arguments = words,
                         .environment = {"XDG_CACHE_HOME=" + (scratch.path() / "cache").native(),
                                         "TMPDIR=" + (scratch.path() / "tmp").native()},
                         .directory = scratch.path()});
        ASSERT_TRUE(eventually(is_time));
        process.send(SIGINT);
        EXPECT_EQ(process.wait().signal, SIGINT);
        EXPECT_THAT(processes_naming(mark), testing::IsEmpty());
        for (const auto& file : fs::recursive_directory_iterator(scratch.path())) {
            if (file.path().parent_path().filename() == "gen-runs") continue;
            EXPECT_THAT(file.path().filename().native(), Not(testing::HasSubstr("snakejudge-")));
        }
        EXPECT_FALSE(fs::exists(scratch.path() / "report.json"));
    }

    void interrupt_the_nap(std::vector<std::string> words) {
        words.insert(words.end(), {"--json", "report.json"});
        interrupt(words, [&] { return !processes_naming(mark).empty(); });
    }

    const std::string mark = "30.1" + std::to_string(getpid()) + "0";
    grader::Scratch scratch;
};

TEST_F(CtrlC, WhileCompiling) {
    scratch.write("mine.yaml",
                  "odd:\n  extensions: .odd\n  tools: sh\n  compile: '{tool} {source}'\n"
                  "  probe: 'true'\n  run: '{tool} {folder}/{source}'\n");
    scratch.write("a.odd", "exec sleep " + mark);
    interrupt_the_nap({"grade", "a.odd", "--tests", "tests", "--languages", "mine.yaml"});
    interrupt_the_nap({"stress", "a.odd", "--languages", "mine.yaml"});
}

TEST_F(CtrlC, WhileACheckerRuns) {
    interrupt_the_nap({"grade", "right", "--tests", "tests", "--checker", "nap"});
}

TEST_F(CtrlC, WhileAGeneratorRuns) {
    interrupt_the_nap({"stress", "right", "--generator", "nap", "--reference", "right"});
}

TEST_F(CtrlC, WhileShrinking) {
    // It is wrong on this game, and sleeps on any other.
    scratch.write("big.in", "9\n2\n1 2\n1 3\n1\n3 D\n");
    scratch.write_executable(
        "wrong",
        "#!/bin/sh\n[ \"$(cat | tr -d ' \\n')\" = 92121313D ] || exec sleep " + mark + '\n');
    interrupt_the_nap({"stress", "wrong", "--from", "big.in"});
}

TEST_F(CtrlC, WhileAPackagesValidatorRuns) {
    scratch.write("p/problem.yaml", "name: Nine\n");
    scratch.write("p/data/secret/1.in", "1\n");
    scratch.write("p/data/secret/1.ans", "9\n");
    scratch.write_executable("p/input_validators/nap/run", scratch.read("nap"));
    interrupt_the_nap({"check", "p"});
}

TEST_F(CtrlC, WhileWritingCasesLeavesEachWhole) {
    const fs::path folder = scratch.path() / "new";
    interrupt({"gen", "--count", "1000000", "--out", "new"},
              [&] { return fs::exists(folder / "0010-mix.in"); });
    for (const auto& file : fs::directory_iterator(folder)) {
        for (const char* extension : {".in", ".ans"}) {
            EXPECT_THAT(scratch.read(fs::path(file).replace_extension(extension)),
                        testing::EndsWith("\n"));
        }
    }
}

}  // namespace stopping_test
}  // namespace cli
