#include "grader/run/runner.h"

#include <fcntl.h>
#include <gmock/gmock.h>

#include <csignal>

#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace grader {
namespace runner_test {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

struct Running : testing::Test {
    Runner runner;
    Limits limits;
    Scratch scratch;

    Execution shell(const std::string& script, std::string_view input = "") {
        return runner.run({.arguments = {"/bin/sh", "-c", script}}, Input(input), limits);
    }
    Execution misbehave(const std::string& mode, const std::string& target = "0") {
        return runner.run({.arguments = {MISBEHAVE, mode, target}}, Input("input"), limits);
    }
};

TEST_F(Running, CarriesInputOutputErrorsAndExitCode) {
    const Execution run = shell("cat; cat /dev/stdin; echo oops >&2; exit 3", "in\n");
    EXPECT_EQ(run.output, "in\nin\n");
    EXPECT_EQ(run.errors, "oops\n");
    EXPECT_EQ(run.usage.exit_code, 3);
    EXPECT_EQ(run.usage.exceeded, Exceeded::nothing);
}

TEST_F(Running, EachRunReadsASharedInputFromItsStart) {
    const Input input("text");
    for (int i = 0; i < 2; ++i) {
        EXPECT_EQ(runner.run({.arguments = {"/bin/cat"}}, input, limits).output, "text");
    }
}

TEST_F(Running, ReportsTheSignalThatEndedIt) {
    EXPECT_EQ(shell("kill -SEGV 0").usage.signal, SIGSEGV);
}

TEST_F(Running, ReportsAProgramThatCannotStart) {
    const fs::path script = scratch.write_executable("script", "#!/no/such/interpreter\n");
    EXPECT_EQ(runner.run({.arguments = {script}}, Input(), limits).usage.exec_error, ENOENT);
}

TEST_F(Running, AFailedSetUpIsTheToolsErrorAndTheRunnerRecovers) {
    const Command command{.arguments = {"/bin/true"}, .directory = "/no/such/folder"};
    EXPECT_THAT([&] { runner.run(command, Input(), limits); },
                testing::ThrowsMessage<std::exception>(HasSubstr("working folder")));
    EXPECT_TRUE(shell("true").succeeded());
}

TEST_F(Running, InheritsNoEnvironmentDescriptorOrIgnoredSignal) {
    setenv("SECRET", "1", 1);
    const Fd leaked(fcntl(open_to_read("/dev/null").get(), F_DUPFD, 77));
    std::signal(SIGPIPE, SIG_IGN);
    EXPECT_EQ(shell("echo ${SECRET-unset}").output, "unset\n");
    EXPECT_EQ(shell("exec ls /proc/self/fd").output, "0\n1\n2\n3\n");  // ls opens the last.
    EXPECT_EQ(shell("kill -PIPE 0").usage.signal, SIGPIPE);
}

TEST_F(Running, KeepsTheStartAndTheEndOfLongErrors) {
    const Execution run = shell("echo first >&2; seq 100000 >&2; echo last >&2");
    EXPECT_THAT(run.errors, testing::AllOf(StartsWith("first\n"), EndsWith("100000\nlast\n")));
    EXPECT_LT(run.errors.size(), 40 * kib);
}

TEST_F(Running, OutputMayReachTheLimitButNotPassIt) {
    limits.output_bytes = 1000;
    EXPECT_TRUE(misbehave("print", "1000").succeeded());
    EXPECT_EQ(misbehave("print", "1001").usage.exceeded, Exceeded::output);
}

TEST_F(Running, CpuTimeIsSummedOverChildren) {
    limits.cpu_seconds = 0.3;
    EXPECT_TRUE(misbehave("burn", "0.1").succeeded());
    EXPECT_EQ(misbehave("burn-in-children").usage.exceeded, Exceeded::cpu_time);
    EXPECT_EQ(misbehave("burn-in-forgotten-children").usage.exceeded, Exceeded::cpu_time);
}

TEST_F(Running, ASleeperPassesTheWallLimit) {
    limits.cpu_seconds = 0.1;
    EXPECT_EQ(shell("sleep 20").usage.exceeded, Exceeded::wall_time);
}

TEST_F(Running, IsChargedNeitherTheGradersMemoryNorTheLastRuns) {
    const std::string ballast(200 * mib, 'x');
    EXPECT_GT(misbehave("touch", "100").usage.memory_kib, 100 * 1024);
    EXPECT_LT(misbehave("touch", "0").usage.memory_kib, 8 * 1024);
    EXPECT_EQ(ballast.back(), 'x');
}

TEST_F(Running, MemoryThatChildrenShareCountsOnce) {
    EXPECT_TRUE(misbehave("share-with-children").succeeded());
}

TEST_F(Running, TheNumberOfProcessesIsCapped) {
    EXPECT_EQ(misbehave("many-children").usage.exceeded, Exceeded::processes);
}

TEST_F(Running, NoChildOutlivesItsRun) {
    const pid_t child = std::stoi(shell("sleep 20 & echo $!").output);
    EXPECT_NE(kill(child, 0), 0);
}

struct Sandbox : Running {
    void SetUp() override { REQUIRE_SANDBOX(); }
};

TEST_F(Sandbox, AFileOutsideCanBeNeitherReadNorChanged) {
    const fs::path answer = scratch.write("1.ans", "9\n");
    for (const char* mode : {"try-read", "try-write", "try-truncate", "try-chmod", "try-unlink"}) {
        EXPECT_EQ(misbehave(mode, answer).output, "denied\n") << mode;
    }
    EXPECT_EQ(misbehave("try-write", scratch.path() / "new").output, "denied\n");
    EXPECT_EQ(scratch.read("1.ans"), "9\n");
}

TEST_F(Sandbox, TheGradersOpenFilesAndEnvironmentAreHidden) {
    const Input held("9\n");
    const Fd fd = held.open();
    const std::string grader = "/proc/" + std::to_string(getpid());
    EXPECT_EQ(misbehave("try-read", grader + "/fd/" + std::to_string(fd.get())).output, "denied\n");
    EXPECT_EQ(misbehave("try-read", grader + "/environ").output, "denied\n");
}

TEST_F(Sandbox, WhatACommandNamesIsAllowed) {
    const fs::path in = scratch.write("in/file", "text");
    const fs::path out = scratch.write("out/old", "").parent_path();
    const Command copy{.arguments = {"/bin/sh", "-c", "cat \"$0\" >new && ! rm \"$0\"", in},
                       .readable = {in},
                       .writable = {out},
                       .directory = out};
    EXPECT_TRUE(runner.run(copy, Input(), limits).succeeded());
    EXPECT_EQ(scratch.read("out/new"), "text");
}

TEST_F(Sandbox, CallsThatReachPastTheRunAreDenied) {
    for (const char* mode : {"try-socket", "try-memfd", "try-leave-group", "try-signal-parent",
                             "try-parent-limits", "try-change-input"}) {
        EXPECT_EQ(misbehave(mode).output, "denied\n") << mode;
    }
}

TEST_F(Sandbox, EvenRootHasNoCapabilities) {
    EXPECT_THAT(shell("cat /proc/self/status").output, HasSubstr("CapEff:\t0000000000000000\n"));
}

}  // namespace runner_test
}  // namespace grader
