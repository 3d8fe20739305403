// Folders that are one program, as validators and checkers often are.
#include <gmock/gmock.h>

#include "grader/compile/compiler.h"
#include "grader/run/guards.h"
#include "grader/tests/outcomes.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace grader {
namespace folder_test {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Constants, OnlyThoseWithValuesAreReplacedAndOnlyOnce) {
    const Constants constants{{"n", "5"}, {"n.tex", "V"}, {"m", "{{n}}"}};
    EXPECT_EQ(with_constants("{{n}} {{n.tex}} {{{n}}} {{m}} {{k}} {{ n }} }} {{n", constants),
              "5 V {5} {{n}} {{k}} {{ n }} }} {{n");
}

struct FolderProgram : testing::Test {
    Build build(const BuildFiles& files, const SourceRules& rules = {}) {
        fs::remove_all(scratch.path() / "p");
        for (const auto& [name, text] : files) scratch.write("p/" + name, text);
        return compiler.build(scratch.path() / "p/", {.cpu_seconds = 20}, runner, rules);
    }

    // What the program prints, or why there is none.
    std::string outcome(const BuildFiles& files, const SourceRules& rules = {}) {
        const Build built = build(files, rules);
        if (!built.program) return "CE " + built.error;
        const Execution run = runner.run(built.program->command, Input(), built.program->limits);
        return run.output + run.errors;
    }

    Scratch scratch;
    Compiler compiler;
    Runner runner;
};

TEST_F(FolderProgram, AllItsSourcesAreCompiled) {
    BuildFiles files{
        {"-a.c", "#include <stdio.h>\n#include \"lib/b.h\"\nint main() { printf(\"%d\", b()); }"},
        {"lib/b.h", "int b(void);"},
        {"lib/b.c", "int b(void) { return {{n}}; }"}};
    EXPECT_EQ(outcome(files, {.constants = {{"n", "7"}}}), "7");
    EXPECT_EQ(outcome(files, {.constants = {{"n", "8"}}}), "8");
    EXPECT_THAT(outcome(files), StartsWith("CE p: lib/b.c:1:"));
    EXPECT_EQ(compiler.language_name(scratch.path() / "p"), "c");
}

TEST_F(FolderProgram, PythonStartsAtItsEntryPointAmongItsFiles) {
    REQUIRE_TOOL("python3");
    const std::string text = "import util\nprint(util.x, open('table.txt').read())";
    for (const char* entry : {"main.py", "__main__.py"}) {
        EXPECT_EQ(outcome({{entry, text}, {"util.py", "x = 1"}, {"table.txt", "2"}}), "1 2\n");
    }
    EXPECT_EQ(outcome({{"a.py", "import lib.b"}, {"lib/b.py", "print(3)"}}), "3\n");
    EXPECT_THAT(outcome({{"a.py", ""}, {"b.py", ""}}), HasSubstr("name it __main__.py"));
    EXPECT_THAT(outcome({{"main.py", ""}, {"b.py", "\n("}}), StartsWith("CE p: b.py:2: Syntax"));
}

TEST_F(FolderProgram, JavaStartsAtTheClassWithAMainMethod) {
    REQUIRE_TOOL("javac");
    const std::string method =
        " { public static void main(String[] a) { System.out.print(A.x); } }";
    EXPECT_EQ(outcome({{"A.java", "public class A { static int x = 4; }"},
                       {"B.java", "public class B" + method}}),
              "4");
    EXPECT_THAT(outcome({{"A.java", "class A" + method}, {"B.java", "class B" + method}}),
                HasSubstr("name one of them Main"));
}

TEST_F(FolderProgram, WhatIsNotSupportedIsNoCompileError) {
    const BuildFiles old{{"a.py", "#!/usr/bin/env python2\nprint 1\n"}};
    const SourceRules legacy{.shebang_names_python = true};
    EXPECT_THAT([&] { build(old, legacy); }, throws("Python 2"));
    EXPECT_THAT([&] { compiler.build(scratch.path() / "p/a.py", {}, runner, legacy); },
                throws("Python 2"));
    EXPECT_THAT([&] { build({{"a.d", ""}, {"b.c", ""}}); }, throws(".d is not the extension"));
    EXPECT_THAT([&] { build({{"notes.txt", ""}}); }, throws("holds no source"));
    EXPECT_THAT([&] { build({{"build", "no-such-compiler a"}}); }, throws("no-such-compiler"));
    EXPECT_THAT(outcome({{"a.c", ""}, {"b.py", ""}}), StartsWith("CE p: it has sources in both"));
}

TEST_F(FolderProgram, ABuildScriptRunsOnceInACopy) {
    const BuildFiles files{
        {"build", "#!/bin/sh\r\nset -e\r\ncc a.c -o run\r\nchmod +x run\r\ntouch done\r\n"},
        {"a.c", "#include <stdio.h>\nint main() { puts(\"built\"); }"}};
    EXPECT_EQ(outcome(files), "built\n");
    EXPECT_FALSE(fs::exists(scratch.path() / "p/run"));
    const auto made = [&] { return fs::last_write_time(build(files).program->folder / "run"); };
    EXPECT_EQ(made(), made());
}

TEST_F(FolderProgram, RunStartsInTheCopy) {
    EXPECT_EQ(outcome({{"run", "cat text"}, {"text", "a"}}), "a");
    EXPECT_EQ(outcome({{"build", "echo \"cat $(pwd)/text\" > run"}, {"text", "b"}}), "b");
    EXPECT_EQ(outcome({{"build", "ln -s text run"}, {"text", "echo c"}}), "c\n");
    EXPECT_THAT(outcome({{"build", "true"}}), HasSubstr("CE p: the build script left no file"));
    EXPECT_EQ(outcome({{"build", "echo a; echo 'error: no' >&2; exit 1"}}), "CE p: error: no");
}

TEST_F(FolderProgram, ABuildScriptChangesNothingOutside) {
    REQUIRE_SANDBOX();
    const std::string other = scratch.write("other", "echo kept\n");
    const fs::perms before = fs::status(other).permissions();
    EXPECT_EQ(outcome({{"build", "chmod 777 " + other + " && ln -s " + other + " .manifest"},
                       {"run", "echo ran"}}),
              "ran\n");
    EXPECT_THAT(outcome({{"build", "ln -s " + other + " run"}}),
                HasSubstr("left no file named run"));
    EXPECT_EQ(scratch.read("other"), "echo kept\n");
    EXPECT_EQ(fs::status(other).permissions(), before);
    // The pretence ends with the build.
    EXPECT_THAT(outcome({{"build", "true"}, {"run", "chmod 777 run"}}), HasSubstr("not permitted"));
}

}  // namespace folder_test
}  // namespace grader
