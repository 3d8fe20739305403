// A warm run must end as a cold one does, and stress must notice where it does not.
#include <gmock/gmock.h>

#include <set>

#include "cli/snake/builtin.h"
#include "cli/tests/listener.h"
#include "grader/os/text.h"
#include "grader/report/json.h"
#include "grader/report/summary.h"
#include "grader/run/guards.h"
#include "grader/stress/stress_solutions.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"
#include "grader/warm/warm_servers.h"

namespace grader {
namespace warm_test {

using testing::HasSubstr;

struct Warm : testing::Test {
    Scratch scratch;
    Compiler compiler;
    Pool pool{2};
    const Problem plain{};
    Toolbox toolbox{plain, pool};
    Job job;
    const StressCase sample{"6\n3\n3 4\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n", "9\n"};

    static void SetUpTestSuite() { setenv("XDG_CACHE_HOME", TEST_CACHE_DIR, 1); }

    Build build_of(const fs::path& file) {
        Build build = compiler.build(file, {}, job.runner);
        EXPECT_EQ(build.error, "");
        return build;
    }

    // Returns how many of the runs were warm.
    std::size_t expect_same_verdicts(const Build& build, const std::vector<StressCase>& cases) {
        WarmServers servers(build, 1, compiler, job.runner);
        Judge judge(toolbox, build);
        judge.start_from(&servers);
        for (const StressCase& test : cases) {
            const grader::Run warm = judge.run(test.as_test(), job);
            const grader::Run cold = judge.run_cold(test.as_test(), job);
            EXPECT_EQ(name_of(warm.outcome.verdict), name_of(cold.outcome.verdict)) << test.input;
            // Some take seconds each time.
            if (cold.outcome.verdict == Verdict::time_limit) break;
            if (cold.usage.exceeded == Exceeded::nothing) {
                EXPECT_EQ(warm.excerpts.output, cold.excerpts.output);
            }
        }
        return servers.runs();
    }

    bool has_server(const Build& build) {
        return WarmServers(build, 1, compiler, job.runner).cold_reason().empty();
    }

    // On one server, so that whatever a case leaves behind would show in the next.
    void expect_same_runs(const fs::path& file, const std::vector<std::string>& inputs) {
        const Build build = build_of(file);
        ASSERT_TRUE(build.program);
        WarmServers servers(build, 1, compiler, job.runner);
        for (const std::string& input : inputs) {
            SCOPED_TRACE(input);
            const auto& [command, limits] = std::tie(build.program->command, build.program->limits);
            const Execution cold = job.runner.run(command, Input(input), limits);
            const std::optional<Execution> warm = servers.run(input, limits.cpu_seconds, 0);
            ASSERT_TRUE(warm) << servers.cold_reason();
            EXPECT_EQ(warm->output, cold.output);
            EXPECT_EQ(warm->errors, cold.errors);
            EXPECT_EQ(warm->usage.exit_code, cold.usage.exit_code);
            EXPECT_EQ(warm->usage.signal, cold.usage.signal);
            EXPECT_EQ(warm->usage.exceeded, cold.usage.exceeded);
        }
    }

    // Each case is the line "9", to be printed.
    StressResult stress(const fs::path& file) {
        const CaseSource problem{
            .make_case =
                [](std::size_t, Job&) {
                    return StressCase{"9\n", "9\n"};
                },
            .shrink = [](const Failure& failure, std::size_t, Probe&) { return failure.test; }};
        Progress progress;
        StressResult result;
        stress_solutions(toolbox, {file}, problem, {.count = 20}, progress,
                         [&](StressResult each) { result = std::move(each); });
        return result;
    }
};

TEST_F(Warm, EverySubmissionGetsItsColdVerdicts) {
    const CaseSource problem = cli::builtin::case_source(cli::builtin::problem(), 1, std::nullopt);
    std::vector<StressCase> cases;
    for (std::size_t index = 0; index < problem.essential_cases; index += 8) {
        cases.push_back(problem.make_case(index, job));
    }
    cases.push_back(*problem.heaviest);
    for (const auto& file :
         fs::recursive_directory_iterator(SOURCE_DIR "/data/snake/submissions")) {
        if (!file.is_regular_file()) continue;
        SCOPED_TRACE(file.path());
        const Build build = build_of(file);
        ASSERT_TRUE(has_server(build));
        const std::size_t warm_runs = expect_same_verdicts(build, cases);
        const bool stops_early = file.path().parent_path().filename() == "time_limit_exceeded";
        EXPECT_GE(warm_runs, stops_early ? 1 : cases.size());
    }
}

TEST_F(Warm, EveryMisbehavingProgramGetsItsColdVerdict) {
    const std::set<std::string> need_a_cold_run{"AC_noisy_stderr.c", "contain_leave_child.c"};
    const fs::path outside = scratch.path() / "outside";
    const cli::Listener listener;
    for (const auto& file : fs::directory_iterator(SOURCE_DIR "/cli/tests/conduct")) {
        const std::string name = file.path().filename();
        SCOPED_TRACE(name);
        std::string text = read_file(file, mib);
        text = replaced(text, "@SECRET@", scratch.write("secret", "9\n").native());
        text = replaced(text, "@OUTSIDE@", outside.native());
        text = replaced(text, "@PORT@", std::to_string(listener.port));
        const Build build = compiler.build(scratch.write(name, text), {}, job.runner);
        if (!build.program) continue;
        const std::size_t warm_runs = expect_same_verdicts(build, {sample, sample});
        if (has_server(build) && !need_a_cold_run.contains(name)) {
            EXPECT_GT(warm_runs, 0U);
        }
    }
    EXPECT_EQ(fs::exists(outside), landlock_abi() == 0);
}

TEST_F(Warm, CasesOfCppShareNothing) {
    expect_same_runs(SOURCE_DIR "/cli/tests/programs/warm/endings.cpp",
                     {"return and much more", "exit", "abort", "segv", "throw", "close", "reopen",
                      "thread", "surroundings", "deep", "return", ""});
}

TEST_F(Warm, ASolutionMayTakeTheNamesOfSystemCalls) {
    expect_same_runs(scratch.write("names.c",
                                   "int read, write, fork, wait4, close, syscall;\n"
                                   "int main() { return read + fork + 3; }\n"),
                     {"", ""});
}

TEST_F(Warm, CasesOfPythonShareNothing) {
    const std::vector<std::string> sources{
        "import sys, math\nprint(hasattr(math, 'x'), sys.stdin.readline())\nmath.x = 1",
        "print(open(0).read(), open('/dev/stdin').read())",
        "import sys\nprint(sorted(globals()), __name__, __file__, sys.argv, sys.path)",
        "import os\nprint(sorted(os.environ), os.path.exists('/proc/self/fd/3'))",
        "print(1)\nexit()",
        "import sys\nsys.exit(259)",
        "import sys\nsys.exit('why')",
        "import os\nprint('lost')\nos._exit(4)",
        "def f():\n    return 1 // 0\nprint(2)\nf()",
        "print(math.pi)\nimport math",
        "import collections\nprint(collections.abc)\ndef never():\n    import typing",
        "import atexit\natexit.register(print, 'last')\nprint('first')",
        ("import threading, time\n"
         "threading.Thread(target=lambda: (time.sleep(0.02), print('late'))).start()"),
        "out = open(1, 'w')\nout.write('unflushed')",
        "import sys\nsys.stdout = open(1, 'w')\nprint('unflushed')",
        "import sys\nprint(1)\nsys.stdout.close()",
        "class A:\n    def __del__(self):\n        print('gone')\na = A()",
        "def g():\n    try:\n        yield\n    finally:\n        print('gone')\na = g()\nnext(a)",
        ("import sys\ndef f(n):\n    try:\n        return f(n + 1)\n    except RecursionError:\n"
         "        return n\nprint(f(0))\nsys.setrecursionlimit(3000)\n"
         "print(f(0), sys.getrecursionlimit())")};
    for (const std::string& source : sources) {
        SCOPED_TRACE(source);
        expect_same_runs(scratch.write("a.py", source + '\n'), {"1 2\n3 4\n", "5\n"});
    }
}

TEST_F(Warm, CasesOfPyPyShareNothing) {
    REQUIRE_TOOL("pypy3");
    expect_same_runs(scratch.write("a.pypy",
                                   "import math\nprint(hasattr(math, 'x'))\nmath.x = 1\n"
                                   "exit(int(input()))\n"),
                     {"0\n1\n", "3\n", "0\n"});
}

TEST_F(Warm, PythonDrawsOtherRandomNumbersForEachCase) {
    const Build build = build_of(scratch.write("a.py", "import random\nprint(random.random())\n"));
    WarmServers servers(build, 1, compiler, job.runner);
    EXPECT_NE(servers.run("", 1, 0).value().output, servers.run("", 1, 0).value().output);
}

TEST_F(Warm, LimitsAreForEachCase) {
    const Build build = build_of(scratch.write(
        "a.py", "import time\nn = float(input())\nwhile time.process_time() < n:\n    pass\n"));
    WarmServers servers(build, 1, compiler, job.runner);
    for (const std::string seconds : {"0.06", "0.06", "0.06", "5", "0"}) {
        EXPECT_EQ(servers.run(seconds, 0.1, 0).value().usage.exceeded,
                  seconds == "5" ? Exceeded::cpu_time : Exceeded::nothing);
    }
    EXPECT_FALSE(servers.run("0.8", 1, 0)) << "a pass near the limit is not to be trusted";
}

TEST_F(Warm, ABrokenServerGivesNoResult) {
    const auto server_that = [](const std::string& script) {
        return Server({.arguments = {"/bin/sh", "-c", script}}, {});
    };
    EXPECT_THAT([&] { server_that("echo no luck >&2"); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("does not start: no luck")));
    for (const std::string line : {"cold", "0 0 1 1", "0 0 -1 1 1", "256 0 1 1 1", "0 0 1 1 1 1"}) {
        const std::string script = "echo ready >&3; head -c1 <&3; echo " + line + " >&3";
        const Served served = server_that(script).run("", 1);
        EXPECT_FALSE(served.execution || served.reusable || served.trouble.empty()) << line;
    }
    EXPECT_FALSE(server_that("echo ready >&3").run("", 1).execution);
}

TEST_F(Warm, StressFallsBackToColdAndSaysWhy) {
    // Warm, stderr is a file. Cold, it is a pipe.
    const auto printing = [&](const std::string& warm, const std::string& cold) {
        return stress(scratch.write("a.py", "import sys\nprint(" + warm +
                                                " if sys.stderr.seekable() else " + cold + ")\n"));
    };
    EXPECT_TRUE(printing("9", "9").warm);
    EXPECT_TRUE(printing("8", "8").warm);

    const StressResult false_alarm = printing("8", "9");
    EXPECT_EQ(false_alarm.outcome.verdict, Verdict::accepted);
    EXPECT_EQ(false_alarm.cases_tried, 20U);
    EXPECT_THAT(render_result(false_alarm, "", {}, 80), HasSubstr("Ran cold: a case that failed"));

    const StressResult missed = printing("9", "8");
    EXPECT_EQ(missed.outcome.verdict, Verdict::wrong_answer);
    EXPECT_FALSE(missed.warm || missed.counterexample.value().flaky);
    EXPECT_THAT(render_json({.submissions = {missed}}), HasSubstr("passed warm got WA"));

    const StressResult untidy =
        stress(scratch.write("a.c",
                             "#include <stdio.h>\n#include <unistd.h>\n"
                             "int main() { if (fork() == 0) return sleep(1); puts(\"9\"); }\n"));
    EXPECT_EQ(untidy.outcome.verdict, Verdict::accepted);
    EXPECT_THAT(untidy.cold_reason, HasSubstr("a process of its own"));

    EXPECT_THAT(stress("/bin/cat").cold_reason, HasSubstr("an executable has no warm start"));
}

TEST(WarmGrading, ASolutionThatDependsOnHashOrderRunsCold) {
    const grader::Scratch scratch;
    for (const char* source :
         {"print(*set('ab'))", "print(*{'a', 'b'})", "print({c for c in 'ab'})"}) {
        EXPECT_TRUE(grader::may_depend_on_process(scratch.write("s.py", source), "python"))
            << source;
    }
    EXPECT_FALSE(grader::may_depend_on_process(
        scratch.write("s.py", "d = {'a': 1, 'b': 2}\nprint(f'{d}')"), "python"));
}

}  // namespace warm_test
}  // namespace grader
