// Java programs in the warm server, each against a cold run of its own.
#include <gmock/gmock.h>

#include <map>

#include "grader/run/server.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"
#include "grader/warm/warm_servers.h"

namespace grader {
namespace warm_java_test {

struct WarmJava : testing::Test {
    void SetUp() override { REQUIRE_TOOL("javac"); }

    void start(const fs::path& source) {
        build = compiler.build(source, {.cpu_seconds = 10, .memory_bytes = 128 * mib}, runner);
        ASSERT_EQ(build.error, "");
        program = server_for(build, compiler, runner);
        restart();
    }

    void start_bundled(const char* name) {
        start(fs::path(SOURCE_DIR) / "grader/tests/programs/warm_java" / name);
    }

    void restart() { server = std::make_unique<Server>(program.command, program.limits); }

    Served warm(const std::string& input) { return server->run(input, program.limits.cpu_seconds); }

    // Whether the server can take another case.
    bool expect_as_cold(const std::string& input, int times) {
        SCOPED_TRACE(input);
        const Execution cold = runner.run(build.program->command, Input(input), program.limits);
        for (int i = 0; i < times; ++i) {
            const Served served = warm(input);
            EXPECT_TRUE(served.execution) << served.trouble;
            if (!served.execution) return false;
            EXPECT_EQ(served.execution->output, cold.output);
            EXPECT_EQ(served.execution->errors, cold.errors);
            EXPECT_EQ(served.execution->usage.exit_code, cold.usage.exit_code);
            EXPECT_EQ(served.execution->usage.exceeded, cold.usage.exceeded);
            if (!served.reusable) return false;
        }
        return true;
    }

    Runner runner;
    Compiler compiler;
    Build build;
    Program program;
    std::unique_ptr<Server> server;
};

// Forty times its statics are more than the heap holds.
TEST_F(WarmJava, NoStateOrGarbageIsLeftFromEarlierCases) {
    start_bundled("State.java");
    EXPECT_TRUE(expect_as_cold("ab", 40));
}

TEST_F(WarmJava, StreamsThreadsAndExceptionsAreAsCold) {
    start_bundled("Ways.java");
    for (const char* way : {"close", "descriptors", "unflushed", "thread", "thread_throws", "throw",
                            "initialiser_throws", "deep"}) {
        ASSERT_TRUE(expect_as_cold(way, 2)) << way;
    }
    start_bundled("Initialiser.java");
    EXPECT_TRUE(expect_as_cold("", 2));
}

TEST_F(WarmJava, ExitsAreAsCold) {
    start_bundled("Ways.java");
    for (const char* way :
         {"exit", "exit_caught", "runtime_exit", "halt", "initialiser_exits", "thread_exits"}) {
        // On a busy machine, a thread may not unwind in time.
        if (!expect_as_cold(way, 2)) restart();
    }
}

TEST_F(WarmJava, ADaemonThatGoesOnEndsTheServer) {
    start_bundled("Ways.java");
    EXPECT_FALSE(expect_as_cold("daemon", 1));
}

TEST_F(WarmJava, WhatOnlyAColdRunCanDecideDoesNotPass) {
    start_bundled("Ways.java");
    for (const char* way : {"unflushed_byte", "overflow", "heap"}) {
        const Served served = warm(way);
        EXPECT_FALSE(served.execution && served.execution->succeeded()) << way;
        EXPECT_FALSE(served.reusable) << way;
        restart();
    }
}

TEST_F(WarmJava, WhatOutlastsACaseIsRefusedByName) {
    const Scratch scratch;
    for (const auto& [statement, name] : std::map<std::string, std::string>{
             {"Runtime.getRuntime().addShutdownHook(null)", "java.lang.Runtime.addShutdownHook"},
             {R"(System.setProperty("a", "b"))", "java.lang.System.setProperty"},
             {R"(Class.forName("A"))", "java.lang.Class.forName"}}) {
        const fs::path source = scratch.write(
            "A.java",
            "class A { public static void main(String[] a) throws Exception {" + statement + ";}}");
        EXPECT_THAT([&] { start(source); },
                    testing::ThrowsMessage<std::runtime_error>(
                        testing::StartsWith("the solution uses " + name + ", so")));
    }
}

}  // namespace warm_java_test
}  // namespace grader
