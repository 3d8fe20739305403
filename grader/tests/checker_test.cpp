// Judging an output by flags and by checkers, and building the folders that checkers often are.
#include "grader/judge/checker.h"

#include <gmock/gmock.h>

#include "grader/judge/grade.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/run/landlock.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

std::string said(const Ruling& ruling) {
    return std::string(name_of(ruling.verdict)) + (ruling.message.empty() ? "" : " ") +
           ruling.message;
}

std::string compared(std::string_view flags, std::string_view answer, std::string_view output) {
    return said(compare_tokens(answer, output, parse_comparison(pieces_of(flags, " "))));
}

auto throws(const std::string& part) {
    return ThrowsMessage<std::runtime_error>(HasSubstr(part));
}

TEST(Comparison, CaseCountsOnlyIfAsked) {
    EXPECT_EQ(compared("case_sensitive", "Yes", "YES"), "WA expected Yes, found YES");
    EXPECT_EQ(compared("case_sensitive", "Yes\n", " Yes"), "AC");
    EXPECT_EQ(compared("space_change_sensitive", "Yes\n", "YES\n"), "AC");
    EXPECT_EQ(compared("case_sensitive float_tolerance 0", "1e2", "1E2"), "AC");
}

TEST(Comparison, EveryRunOfWhitespaceCountsIfAsked) {
    const auto with = [](auto output) {
        return compared("space_change_sensitive", "1 2\n", output);
    };
    EXPECT_EQ(with("1 2\n"), "AC");
    EXPECT_EQ(with(" 1 2\n"), R"(WA whitespace before token 1: expected none, found " ")");
    EXPECT_EQ(with("1\t2\n"), R"(WA whitespace before token 2: expected " ", found "\t")");
    EXPECT_EQ(with("1 2"), R"(WA whitespace at the end: expected "\n", found none)");
    EXPECT_EQ(with("1 2\r\n"), R"(WA whitespace at the end: expected "\n", found "\r\n")");
    EXPECT_EQ(compared("space_change_sensitive float_tolerance 1", "1 2\n", "1.5 2.00\n"), "AC");
}

TEST(Comparison, EitherToleranceSuffices) {
    const std::string absolute = "float_absolute_tolerance 0.5 ";
    const std::string relative = "float_relative_tolerance 0.01 ";
    EXPECT_EQ(compared(absolute, "0", "-.5"), "AC");
    EXPECT_EQ(compared(absolute, "1000", "1001"),
              "WA expected 1000, found 1001 (off by 1, where 0.5 is allowed)");
    EXPECT_EQ(compared(relative, "-1000", "-1010"), "AC");
    EXPECT_THAT(compared(relative, "0", "1e-30"), StartsWith("WA"));
    // It is relative to the answer, not to the output.
    EXPECT_THAT(compared(relative, "99", "100"), StartsWith("WA"));
    EXPECT_EQ(compared(absolute + relative, "0 1000", "0.4 1009"), "AC");
    EXPECT_EQ(compared("float_tolerance 0.01", "0 1000", "0.01 1009"), "AC");
}

TEST(Comparison, ADifferenceOfExactlyTheToleranceIsWithinIt) {
    for (int whole = 0; whole < 2000; ++whole) {
        const std::string answer = std::to_string(whole) + ".3";
        EXPECT_EQ(compared("float_absolute_tolerance 1e-6", answer, answer + "00001"), "AC");
        EXPECT_NE(compared("float_absolute_tolerance 1e-6", answer, answer + "000010001"), "AC");
    }
}

TEST(Comparison, OnlyDecimalsAreNumbers) {
    for (const char* output : {"16", "+16.", "016.0", ".16e2", "160E-1", "1.6e+1"}) {
        EXPECT_EQ(compared("float_tolerance 0", "16", output), "AC") << output;
    }
    for (const char* output :
         {"0x10", "inf", "nan", "16e", "16f", "1,6", ".", "-", "e1", "1e99999", "16 16", ""}) {
        EXPECT_THAT(compared("float_tolerance 1e9", "16", output), StartsWith("WA")) << output;
    }
    EXPECT_EQ(compared("float_tolerance 1", "inf NaN 1e99999", "INF nan 1e99999"), "AC");
    EXPECT_THAT(compared("float_tolerance 1", "0x10", "16"), StartsWith("WA"));
    EXPECT_THAT(compared("float_tolerance 1", "1e99999", "1"), StartsWith("WA"));
}

TEST(Comparison, BadFlagsAreNamed) {
    const std::map<std::string, std::string> causes{
        {"exact", "no flag 'exact'"},
        {"float_tolerance", "found none"},
        {"float_tolerance -1", "found '-1'"},
        {"float_tolerance nan", "found 'nan'"},
        {"float_tolerance 1 float_absolute_tolerance 1", "already set"},
        {"float_relative_tolerance 1 float_tolerance 1", "already set"},
        {"float_relative_tolerance 1 float_relative_tolerance 1", "already set"}};
    for (const auto& each : causes) {
        EXPECT_THAT([&] { compared(each.first, "", ""); }, throws(each.second));
    }
}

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

    bool is_installed(const std::string& source) {
        try {
            compiler.build(scratch.write(source, ""), {}, runner);
            return true;
        } catch (const std::runtime_error&) {
            return false;
        }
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
    if (!is_installed("a.py")) GTEST_SKIP() << "no python3";
    const std::string text = "import util\nprint(util.x, open('table.txt').read())";
    for (const char* entry : {"main.py", "__main__.py"}) {
        EXPECT_EQ(outcome({{entry, text}, {"util.py", "x = 1"}, {"table.txt", "2"}}), "1 2\n");
    }
    EXPECT_EQ(outcome({{"a.py", "import lib.b"}, {"lib/b.py", "print(3)"}}), "3\n");
    EXPECT_THAT(outcome({{"a.py", ""}, {"b.py", ""}}), HasSubstr("name it __main__.py"));
    EXPECT_THAT(outcome({{"main.py", ""}, {"b.py", "\n("}}), StartsWith("CE p: b.py:2: Syntax"));
}

TEST_F(FolderProgram, JavaStartsAtTheClassWithAMainMethod) {
    if (!is_installed("A.java")) GTEST_SKIP() << "no javac";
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
    EXPECT_THAT([&] { build({{"a.rb", ""}, {"b.c", ""}}); }, throws(".rb is not the extension"));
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
    if (landlock_abi() == 0) GTEST_SKIP() << "no Landlock";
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

struct CheckerProgram : testing::Test {
    fs::path script(const std::string& text) {
        return scratch.write_executable("script" + std::to_string(++scripts), "#!/bin/sh\n" + text);
    }

    Judgement judge(const std::string& text, CheckerProtocol protocol = CheckerProtocol::kattis) {
        return OutputJudge({{script(text)}, protocol, limits}).judge(test, "out\n", runner);
    }

    Scratch scratch;
    Runner runner;
    int scripts = 0;
    Limits limits{.cpu_seconds = 10};
    TestCase test{"1", {.bytes = "in\n"}, {.bytes = "ans\n"}, {"x", "y z"}};
};

TEST_F(CheckerProgram, GetsTheCaseAsTheSolutionDid) {
    const std::string kattis =
        R"({ cat "$1" "$2" -; echo "$4,$5"; } > "$3"judgemessage.txt; exit 42)";
    const auto expect_clean_files = [&] {
        const Judgement judgement = judge(kattis);
        EXPECT_EQ(said(judgement.ruling), "AC");
        EXPECT_EQ(judgement.judge_message, "in\nans\nout\nx,y z\n");
        EXPECT_EQ(judge(R"(cat "$@" >&2)", CheckerProtocol::testlib).judge_message,
                  "in\nout\nans\n");
    };
    expect_clean_files();
    test.input.file = scratch.write("1.in", "in\n");
    test.answer.file = scratch.write("1.ans", "ans\n");
    expect_clean_files();
    scratch.write("1.in", "in\r\n");
    scratch.write("1.ans", std::string(byte_order_mark) + "ans\n");
    expect_clean_files();
}

TEST_F(CheckerProgram, KattisKnowsOnly42And43) {
    EXPECT_EQ(said(judge(R"(printf 'no\033\n' > "$3"judgemessage.txt; exit 43)").ruling),
              R"(WA no\x1b)");
    EXPECT_EQ(said(judge("exit 43").ruling), "WA the checker rejected the output");
    EXPECT_THAT(said(judge("exit 0").ruling), StartsWith("JE the checker failed: exit code 0"));
    EXPECT_EQ(said(judge(R"(echo bad > "$3"judgeerror.txt; exit 1)").ruling),
              "JE the checker failed: exit code 1\nbad");
    limits.output_bytes = kib;
    EXPECT_THAT(said(judge("head -c 9999 /dev/zero; exit 42").ruling),
                AllOf(StartsWith("JE"), HasSubstr("printed more")));
    limits.cpu_seconds = 0.05;
    EXPECT_THAT(said(judge("while :; do :; done").ruling),
                AllOf(StartsWith("JE"), HasSubstr("CPU time")));
}

TEST_F(CheckerProgram, TestlibsOwnFaultsAreNeverWrongAnswers) {
    const auto ending = [&](const std::string& text) {
        return said(judge(text, CheckerProtocol::testlib).ruling);
    };
    EXPECT_EQ(ending("echo ok >&2"), "AC");
    for (const std::string code : {"1", "2", "4", "8"})
        EXPECT_EQ(ending("echo why >&2; exit " + code), "WA why");
    for (const std::string code : {"3", "5", "7", "42", "50"}) {
        EXPECT_THAT(ending("echo why >&2; exit " + code),
                    AllOf(StartsWith("JE"), HasSubstr("exit code " + code), HasSubstr("why")));
    }
    EXPECT_THAT(ending("echo 'Traceback (most recent call last):' >&2; exit 1"), StartsWith("JE"));
}

TEST_F(CheckerProgram, AllMustAccept) {
    const fs::path yes = script(R"(echo yes >> "$3"judgemessage.txt; exit 42)");
    const fs::path no = script(R"(echo no >> "$3"judgemessage.txt; exit 43)");
    const Judgement judgement = OutputJudge({{yes, no, yes}}).judge(test, "", runner);
    EXPECT_EQ(said(judgement.ruling), "WA no");
    EXPECT_EQ(judgement.judge_message, "yes\nno\n");
    EXPECT_EQ(said(OutputJudge({{yes, yes}}).judge(test, "", runner).ruling), "AC");
}

TEST_F(CheckerProgram, ItsMessageIsBoundedAndIsNeverALinkOrAPipe) {
    const std::string file = R"( "$3"judgemessage.txt; exit 42)";
    EXPECT_EQ(judge("head -c 100000 /dev/zero >" + file).judge_message.size(),
              max_judge_message_bytes);
    EXPECT_EQ(judge("ln -s " + scratch.write("other", "text").native() + file).judge_message, "");
    EXPECT_EQ(said(judge("mkfifo" + file).ruling), "AC");
}

TEST_F(CheckerProgram, OneThatDoesNotCompileIsAnError) {
    EXPECT_THAT([&] { OutputJudge({{scratch.write("check.c", "int main() {\nx;\n}")}}); },
                ThrowsMessage<CheckerDoesNotCompile>(HasSubstr("does not compile: check.c:2")));
}

TEST_F(CheckerProgram, EachReadsOnlyItsOwnFiles) {
    if (landlock_abi() == 0) GTEST_SKIP() << "no Landlock";
    test.answer.file = scratch.write("1.ans", "ans\n");
    const std::string other = scratch.write("2.ans", "other\n");
    const fs::path checker = script("cat " + other + " || cat - >&2; exit 43");
    const fs::path solution = script("cat " + checker.native() + " || cat " +
                                     test.answer.file.native() + " || echo \"$1\"");
    test.arguments = {"argument"};
    Compiler compiler;
    Progress progress;
    const auto graded = grade({solution}, {test}, {.checkers = {{checker}}}, compiler, progress);
    EXPECT_THAT(said(graded.at(0).cases.at(0).ruling),
                AllOf(HasSubstr("2.ans: Permission denied"), testing::EndsWith("\nargument")));
}

}  // namespace
}  // namespace grader
