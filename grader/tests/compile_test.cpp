// Sources and executables, built with the real toolchains and run in the sandbox.
#include <gmock/gmock.h>

#include "grader/compile/compiler.h"
#include "grader/compile/sources.h"
#include "grader/tests/scoped_variable.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace grader {
namespace compile_test {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* prints_nine = "#include <stdio.h>\nint main() { puts(\"9\"); }\n";

struct Compile : testing::Test {
    // A new Compiler each time, as in separate runs of the grader.
    Build build(const fs::path& file) { return Compiler().build(file, {.cpu_seconds = 5}, runner); }

    Execution run(const Program& program) {
        return runner.run(program.command, Input("4 5\n"), program.limits);
    }

    // What the program prints, or what went wrong.
    std::string outcome(const fs::path& file) {
        try {
            const Build built = build(file);
            if (!built.program) return "CE " + built.error;
            const Execution execution = run(*built.program);
            return execution.succeeded() ? execution.output : "failed " + execution.errors;
        } catch (const std::runtime_error& error) {
            return std::string("thrown ") + error.what();
        }
    }

    std::string source(const fs::path& name, std::string_view text) {
        return outcome(scratch.write(name, text));
    }

    std::string script(const fs::path& name, std::string_view text) {
        return outcome(scratch.write_executable(name, text));
    }

    bool runs_out_of_memory(const fs::path& name, std::string_view text) {
        const Program program = build(scratch.write(name, text)).program.value();
        const Execution execution = run(program);
        if (program.ran_out_of_memory(execution.errors)) return !execution.succeeded();
        return execution.usage.exceeded == Exceeded::memory;
    }

    // Puts a shell script first on the PATH.
    void install(const std::string& name, const std::string& commands) {
        scratch.write_executable("tools/bin/" + name, "#!/bin/sh\n" + commands);
    }

    Scratch scratch;
    ScopedVariable cache{"XDG_CACHE_HOME", scratch.path() / "the cache"};
    ScopedVariable path{"PATH", scratch.path().native() + "/tools/bin:" + std::getenv("PATH")};
    Runner runner;
};

struct CompilePython : Compile {
    void SetUp() override { REQUIRE_TOOL("python3"); }
};

struct CompileJava : Compile {
    void SetUp() override { REQUIRE_TOOL("javac"); }
};

struct CompileNode : Compile {
    void SetUp() override { REQUIRE_TOOL("node"); }
};

TEST_F(Compile, CWithMathsUnderAnAwkwardName) {
    EXPECT_EQ(source("-뱀 [3190] $x.c",
                     "\xEF\xBB\xBF#include <math.h>\r\n#include <stdio.h>\r\n// \xB9\xEC\r\n"
                     "int main() { double a; scanf(\"%lf\", &a);\r\n"
                     "printf(\"%.0f\", pow(a - ONLINE_JUDGE, a / 2)); }"),
              "9");
}

TEST_F(Compile, CppAsContestantsWriteIt) {
    EXPECT_EQ(source("a.CC",
                     "#include <iostream>\nusing namespace std;\nint numbers; char s[9];\n"
                     "int main() { cin >> s + 1 >> numbers; cout << s[1] - '0' + numbers; }"),
              "9");
}

TEST_F(Compile, ErrorsNameTheUsersFileAndLine) {
    EXPECT_THAT(source("my.cpp", "#warning first\nint main() {\nreturn x + y; }"),
                AllOf(StartsWith("CE my.cpp:3:8: error: "), Not(HasSubstr("\n"))));
    EXPECT_THAT(source("my.cpp", "int f();\nint main() {\nreturn f() + 1; }"),
                StartsWith("CE my.cpp:3: undefined reference to `f()'"));
    EXPECT_EQ(source("my.c", ""), "CE my.c: undefined reference to `main'");
    scratch.write("t.h", "template <class T> int f(T t) { return t.x; }");
    EXPECT_THAT(source("my.cpp", "#include \"t.h\"\n\nint main() { return f(1); }"),
                AllOf(StartsWith("CE my.cpp:"), HasSubstr(" t.h:1:")));
    EXPECT_THAT(source("my.c", "#error No space left on device"), StartsWith("CE my.c:1:"));
}

TEST_F(Compile, RefusesAHugeSource) {
    EXPECT_EQ(source("a.c", std::string(max_source_bytes + 1, ' ')),
              "CE a.c: the source is larger than the limit of 4 MiB");
}

TEST_F(Compile, CannotIncludeAnAnswer) {
    REQUIRE_SANDBOX();
    const std::string answer = scratch.write("1.ans", "9");
    EXPECT_THAT(source("a.c", "int main() { return\n#include \"" + answer + "\"\n; }"),
                AllOf(StartsWith("CE a.c:2:"), HasSubstr("Permission denied")));
}

TEST_F(Compile, ReusesABuildUntilItIsDamagedOrAHeaderChanges) {
    scratch.write("n.h", "#define N \"1\"");
    const fs::path file =
        scratch.write("a.c", "#include <stdio.h>\n#include \"n.h\"\nint main() { puts(N); }");
    const fs::path binary = build(file).program.value().command.arguments[0];
    const auto built = fs::last_write_time(binary);
    EXPECT_EQ(outcome(file), "1\n");
    EXPECT_EQ(fs::last_write_time(binary), built);
    fs::resize_file(binary, 100);
    EXPECT_EQ(outcome(file), "1\n");
    scratch.write("n.h", "#define N \"2\"");
    EXPECT_EQ(outcome(file), "2\n");
}

TEST_F(Compile, KeepsAnErrorUnlessAnInstallCouldMendIt) {
    // Each run of this compiler gives another error.
    install(
        "gcc",
        "grep -q cbrt solution.c && exit\necho solution.c:1: error: $(cat solution.c) $$; exit 1");
    const std::string error = source("a.c", "typo");
    EXPECT_THAT(error, StartsWith("CE a.c:1: error: typo"));
    EXPECT_EQ(source("a.c", "typo"), error);
    EXPECT_THAT(source("b.c", "typo"), StartsWith("CE b.c:1:"));
    EXPECT_NE(source("a.c", "No such file"), source("a.c", "No such file"));
}

TEST_F(Compile, LinksDynamicallyWhereItMust) {
    install("gcc", "case \"$*\" in *-static*) echo 'cannot find -lc' >&2; exit 1;; esac\nexec " +
                       find_on_path("gcc").value().native() + " \"$@\"");
    EXPECT_EQ(source("a.c", prints_nine), "9\n");
    EXPECT_THAT(source("b.c", "\nint main() { return x; }"), StartsWith("CE b.c:2:"));
}

TEST_F(Compile, ABrokenOrMissingCompilerIsNotTheAuthorsFault) {
    EXPECT_EQ(source("a.c", prints_nine), "9\n");
    install("gcc", "echo 'cc1 is missing' >&2; exit 1");
    EXPECT_THAT(source("a.c", prints_nine),
                AllOf(StartsWith("thrown "), HasSubstr("cc1 is missing")));
    const ScopedVariable empty("PATH", scratch.path());
    EXPECT_THAT(source("A.java", ""), AllOf(StartsWith("thrown "), HasSubstr("javac"),
                                            HasSubstr("default-jdk-headless")));
    EXPECT_THAT(outcome(scratch.path() / "gone.c"),
                AllOf(StartsWith("thrown "), HasSubstr("gone")));
}

TEST_F(Compile, PassesOverCcache) {
    install("ccache", "exit 1");
    fs::create_symlink("ccache", scratch.path() / "tools/bin/gcc");
    EXPECT_EQ(source("a.c", prints_nine), "9\n");
}

TEST_F(Compile, RecognisesProgramsButNotData) {
    const Compiler compiler;
    EXPECT_TRUE(compiler.recognises("/bin/sh"));
    EXPECT_TRUE(compiler.recognises(scratch.write("a.PY", "")));
    EXPECT_TRUE(compiler.recognises(scratch.write_executable("run", "#!/bin/sh\n")));
    EXPECT_FALSE(compiler.recognises(scratch.write_executable("1.in", "6\n3\n")));
    EXPECT_FALSE(compiler.recognises(scratch.write("a.o", "\177ELF")));
    EXPECT_EQ(build(scratch.write_executable("a.c", prints_nine)).language, "c");
}

TEST_F(Compile, SaysWhyAFileCannotRun) {
    EXPECT_THAT(source("binary", "\177ELF"), AllOf(StartsWith("thrown "), HasSubstr("chmod +x")));
    EXPECT_THAT(script("a", "#!/bin/sh\r\necho 9\r\n"),
                AllOf(StartsWith("CE a:1:"), HasSubstr("CRLF")));
    EXPECT_THAT(script("b", "#!/usr/bin/env no-such-tool\n"),
                AllOf(StartsWith("thrown "), HasSubstr("'no-such-tool' is not installed")));
    EXPECT_THAT(script("c", "echo 9\n"), AllOf(StartsWith("thrown "), HasSubstr("#!")));
}

TEST_F(Compile, AWrapperStartsProgramsButReadsNoAnswers) {
    const std::string cat = read_file("/bin/cat", 64 * mib);
    const fs::path far = scratch.write_executable("far away/cat", cat);
    scratch.write_executable("in/cat", cat);
    scratch.write_executable("in/d.sh.real", "#!/bin/sh\ncd \"${0%/*}\" && exec ./cat");
    EXPECT_EQ(outcome(far), "4 5\n");
    EXPECT_EQ(script("in/a", "#!/bin/sh\nexec '" + far.native() + "'"), "4 5\n");
    EXPECT_EQ(script("in/b", "#!/usr/bin/env sh\nexec \"$(dirname \"$0\")/cat\""), "4 5\n");
    EXPECT_EQ(script("in/c", "#!/bin/sh -e\nhere=${0%/*}\n$here/cat"), "4 5\n");
    EXPECT_EQ(script("in/d.sh", "#!/bin/sh\nexec \"$0.real\""), "4 5\n");

    REQUIRE_SANDBOX();
    const std::string answer = scratch.write_executable("in/e.ans", "9\n");
    EXPECT_THAT(script("in/e", "#!/bin/sh\ncat " + answer), HasSubstr("Permission denied"));
}

TEST_F(CompilePython, RunsAsSaved) {
    EXPECT_EQ(source("queue.py",
                     "import queue # \xB9\xEC\r\nqueue.Queue()\r\n"
                     "print(sum(map(int, open(0).read().split())))\r\nexit()"),
              "9\n");
    EXPECT_EQ(source("a.py", "# coding: cp949\nprint('\xB9\xEC')"), "뱀\n");
    EXPECT_THAT(source("my.py", "x = 1 is 1\nprint 9\n"), StartsWith("CE my.py:2: SyntaxError"));
    EXPECT_TRUE(runs_out_of_memory("a.py", "[0] * 10**15"));
}

TEST_F(CompilePython, RunsAsAScriptAndFromAWrapper) {
    EXPECT_EQ(script("a", "#!/usr/bin/env python3\nimport json\nprint(9)"), "9\n");
    scratch.write("real.py", "import json\nprint(9)");
    EXPECT_EQ(script("b", "#!/bin/sh\nexec python3 \"$(dirname \"$0\")/real.py\""), "9\n");
}

TEST_F(CompilePython, AsksAShimOncePerChoiceOfVersion) {
    install("python3", "printf x >>" + scratch.path().native() + "/calls\nPATH=${PATH#*:} exec " +
                           find_on_path("python3")->native() + " \"$@\"");
    EXPECT_EQ(source("a.py", "print(1)"), "1\n");
    EXPECT_EQ(source("a.py", "print(2)"), "2\n");
    EXPECT_EQ(scratch.read("calls"), "x");
    scratch.write("tools/version", "3.99");
    EXPECT_EQ(source("a.py", "print(2)"), "2\n");
    const ScopedVariable version("ASDF_PYTHON_VERSION", "system");
    EXPECT_EQ(source("a.py", "print(2)"), "2\n");
    EXPECT_EQ(scratch.read("calls"), "xxx");
    install("python3", "echo 'version 3.99 is not installed' >&2; exit 1");
    EXPECT_THAT(source("a.py", ""), AllOf(StartsWith("thrown "), HasSubstr("3.99 is not")));
}

TEST_F(CompileJava, RunsUnderAnyNamesWithRoomForAnArrayAndRecursion) {
    EXPECT_EQ(source("other.java",
                     "package boj.gold;\npublic class \xB9\xEC {\n"
                     "static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }\n"
                     "static class In { public static void main(String[] a) {\n"
                     "System.out.print(depth(300000) + \" \" + new byte[100 << 20].length + \" \" +"
                     "System.getProperty(\"ONLINE_JUDGE\")); } } }"),
              "300000 104857600 true");
}

TEST_F(CompileJava, FailsWithTheCause) {
    EXPECT_EQ(source("my.java", "public class A {\nint x = y; }"),
              "CE my.java:2: error: cannot find symbol variable y");
    EXPECT_THAT(source("my.java", "class A {}"), StartsWith("CE my.java: no class has a method"));
    EXPECT_TRUE(runs_out_of_memory(
        "A.java", "class A { public static void main(String[] a) { a = new String[1 << 28]; } }"));
}

TEST_F(CompileNode, ReadsStandardInputAndRecursesDeeply) {
    EXPECT_EQ(source("a.js",
                     "const depth = n => n && 1 + depth(n - 1);\n"
                     "console.log(require('fs').readFileSync('./dev/stdin') + depth(300000));"),
              "4 5\n300000\n");
    EXPECT_EQ(script("a", "#!/usr/bin/env node\nconsole.log('9')"), "9\n");
    EXPECT_THAT(source("my.js", "\nlet let = ;"), StartsWith("CE my.js:2: SyntaxError"));
    EXPECT_TRUE(runs_out_of_memory(
        "a.js", "const a = []; for (let i = 0; i < 400; i++) a.push(Array(1e5).fill(0.5));"));
}

}  // namespace compile_test
}  // namespace grader
