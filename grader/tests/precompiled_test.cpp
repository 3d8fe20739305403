// The precompiled bits/stdc++.h, with the real g++.
#include "grader/compile/precompiled.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <ctime>
#include <fstream>
#include <future>

#include "grader/compile/compiler.h"
#include "grader/tests/scoped_variable.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace grader {
namespace precompiled_test {

const std::string include = "#include <bits/stdc++.h>\n";

TEST(WholeLibrary, MustComeFirst) {
    for (const char* before : {"", "\r\n\t ", "// a\r\n/* b\n*/ /**/"}) {
        EXPECT_TRUE(starts_with_whole_library(before + include)) << before;
    }
    EXPECT_TRUE(starts_with_whole_library("# include\"bits/stdc++.h\""));
    for (const char* before : {"//", "/*", "/*/", "// a\\\n", "#define int long\n", "int a;\n"}) {
        EXPECT_FALSE(starts_with_whole_library(before + include)) << before;
    }
}

struct Precompiled : testing::Test {
    void SetUp() override { REQUIRE_TOOL("g++"); }

    // Each has a new Compiler, as in separate runs of the grader, and a source not seen before.
    Build build(const std::string& text, const BuildOptions& options = {}) {
        const int number = ++builds;
        const fs::path file = scratch.write(fmt::format("{}/a.cpp", number),
                                            fmt::format("{}\n// {}\n", text, number));
        Runner runner;
        return Compiler(options).build(file, {}, runner);
    }

    std::vector<fs::path> headers() const {
        std::vector<fs::path> found;
        for (const auto& file : fs::recursive_directory_iterator(scratch.path())) {
            if (file.path().extension() == ".gch") found.push_back(file);
        }
        return found;
    }

    const std::optional<fs::path> gnu = find_on_path("g++");
    Scratch scratch;
    ScopedVariable cache{"XDG_CACHE_HOME", scratch.path() / "the cache"};
    std::atomic<int> builds = 0;
};

TEST_F(Precompiled, GivesTheSameBinary) {
    const std::string text = include + R"(
        int board[9];
        int main() {
            std::map<int, std::string> names;
            std::cin >> board[1] >> names[1];
            assert(board[1] > 0);
            std::cout << names.size();
        })";
    const auto binary = [&] {
        return read_file(build(text).program.value().folder / "solution", 64 * mib);
    };
    const std::string without = binary();
    EXPECT_EQ(headers().size(), 0);
    EXPECT_TRUE(binary() == without);
    EXPECT_EQ(headers().size(), 1);
}

// g++ with a tiny bits/stdc++.h, from which a program can tell how it was compiled.
struct TinyLibrary : Precompiled {
    void SetUp() override {
        Precompiled::SetUp();
        if (!gnu) return;
        install_compiler("");
        install_library("1");
    }

    void install_compiler(const std::string& flags) {
        scratch.write_executable("my tools/bin/g++",
                                 fmt::format("#!/bin/sh\nexec '{}' {} -isystem '{}' \"$@\"\n",
                                             gnu->native(), flags, (tools / "include").native()));
    }

    void install_library(const std::string& value) {
        // In place, so that the folder's time stays.
        const fs::path file = tools / "include/bits/stdc++.h";
        const std::string text = fmt::format(
            "#pragma once\nextern \"C\" int printf(const char*, ...);\n"
            "#ifndef VALUE\n#define VALUE {}\n#endif\n"
            "const int value = VALUE;\nconst char* const origin = __BASE_FILE__;\n",
            value);
        fs::create_directories(file.parent_path());
        std::ofstream(file) << text;
    }

    std::string outcome(const std::string& start = include, const BuildOptions& options = {}) {
        const Build built = build(
            start + R"(int main() { printf("%d %s", value, *origin == 'l' ? "quick" : "plain"); })",
            options);
        if (!built.program) return built.error;
        return Runner().run(built.program->command, Input(), {}).output;
    }

    void warm_up() {
        ASSERT_EQ(outcome(), "1 plain");
        ASSERT_EQ(outcome(), "1 quick");
    }

    const fs::path tools = scratch.path() / "my tools";
    ScopedVariable path{"PATH", (tools / "bin:").native() + std::getenv("PATH")};
};

TEST_F(TinyLibrary, IsLeftOutAfterOtherLines) {
    warm_up();
    EXPECT_EQ(outcome("#define VALUE 2\n" + include), "2 plain");
    EXPECT_EQ(outcome("#pragma GCC optimize(\"O3\")\n" + include), "1 plain");
    EXPECT_THAT(outcome(include + include), testing::StartsWith("1 "));
}

TEST_F(TinyLibrary, IsUsedButNotBuiltWhereItWouldNotRepay) {
    const BuildOptions few{.precompiles = false};
    EXPECT_EQ(outcome(include, few), "1 plain");
    EXPECT_EQ(outcome(include, few), "1 plain");
    warm_up();
    EXPECT_EQ(outcome(include, few), "1 quick");
}

TEST_F(TinyLibrary, KeepsTheWordingOfErrors) {
    const std::string unlinked = include + "int missing();\nint kept = missing();\n";
    const std::string without = outcome(unlinked);
    EXPECT_THAT(without, testing::HasSubstr("a.cpp:3"));
    EXPECT_EQ(outcome(unlinked), without);
    EXPECT_EQ(headers().size(), 1);
}

TEST_F(TinyLibrary, FollowsTheHeadersTheCompilerAndTheFlags) {
    warm_up();
    install_library("22");
    EXPECT_EQ(outcome(), "22 quick");

    const auto with = [](const std::string& flags) {
        return BuildOptions{.languages = {.name = "languages.yaml",
                                          .text = "version: 1\ncpp:\n  flags: " + flags + "\n"}};
    };
    EXPECT_EQ(outcome(include, with("-DVALUE=3")), "3 plain");
    EXPECT_EQ(outcome(include, with("-DVALUE=3")), "3 quick");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(outcome(include, with("-I.")), "22 plain");

    install_compiler("-DVALUE=4");
    EXPECT_EQ(outcome(), "4 plain");
}

TEST_F(TinyLibrary, IsBuiltAgainIfDamaged) {
    warm_up();
    const fs::path header = headers().at(0);
    const std::uintmax_t half = fs::file_size(header) / 2;
    fs::resize_file(header, half);
    EXPECT_EQ(outcome(), "1 quick");
    EXPECT_GT(fs::file_size(header), half);
}

TEST_F(TinyLibrary, IsNotTriedAgainAtOnceIfItsBuildFails) {
    const auto hour = [] { return std::time(nullptr) / 3600; };
    const auto started = hour();
    // What this file holds is a flag for the build of the header alone.
    const fs::path flags = scratch.write("my tools/include/flags", "--no-such-flag");
    install_compiler("$(case \"$*\" in *c++-header*) cat '" + flags.native() + "';; esac)");
    for (int i = 0; i < 2; ++i) EXPECT_EQ(outcome(), "1 plain");
    write_file(flags, "");
    EXPECT_TRUE(outcome() == "1 plain" || hour() != started);
}

TEST_F(TinyLibrary, IsKeptOnceByCompilersThatRace) {
    ASSERT_EQ(outcome(), "1 plain");
    std::vector<std::future<std::string>> racers(3);
    for (auto& racer : racers) racer = std::async(std::launch::async, [&] { return outcome(); });
    for (auto& racer : racers) EXPECT_THAT(racer.get(), testing::AnyOf("1 plain", "1 quick"));
    EXPECT_EQ(headers().size(), 1);
    EXPECT_EQ(outcome(), "1 quick");
}

}  // namespace precompiled_test
}  // namespace grader
