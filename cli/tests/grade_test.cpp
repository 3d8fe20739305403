// The grade command, from its words to its reports.
#include <gmock/gmock.h>

#include <map>

#include "cli/tests/invoke.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"
#include "grader/tests/tools.h"

namespace cli {
namespace grade_test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

// A folder with one case, whose answer is 9, and a right and a wrong solution.
struct Grade : testing::Test {
    Grade() {
        scratch.write("tests/1.in", "6\n");
        scratch.write("tests/1.ans", "9\n");
        scratch.write_executable("right", "#!/bin/sh\necho 9\n");
        scratch.write_executable("wrong", "#!/bin/sh\nprintf '8\\377'\n");
    }

    Call call(std::vector<std::string> words) const {
        words.insert(words.begin(), {"grade", "--tests", "tests"});
        return {.arguments = words, .directory = scratch.path()};
    }

    Reply grade(const std::vector<std::string>& words) const { return invoke(call(words)); }

    // All that is written to a terminal of 30 columns.
    std::string on_terminal(const std::vector<std::string>& environment) const {
        Call shown = call({"right"});
        shown.environment = environment;
        return cli::on_terminal(shown, 24, 30);
    }

    grader::Scratch scratch;
};

TEST_F(Grade, ExitsWith0OnlyIfAllPass) {
    EXPECT_EQ(grade({"right"}).exit_code, 0);
    const Reply reply = grade({"right", "wrong"});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("\nAC   right "), HasSubstr("\nWA   wrong "),
                                 HasSubstr("1: expected 9, found 8\\xff\n"),
                                 HasSubstr("1 of 2 solutions accepted, 1 WA")));
    EXPECT_EQ((reply.out + reply.err).find_first_of("\x1b\r"), std::string::npos);
}

TEST_F(Grade, ACompileErrorDoesNotStopTheOthers) {
    scratch.write("broken.cpp", "int main() { return missing; }\n");
    const Reply reply = grade({"broken.cpp", "right"});
    EXPECT_EQ(reply.exit_code, 1);
    EXPECT_THAT(reply.out, AllOf(HasSubstr("\nCE   broken.cpp"), HasSubstr("broken.cpp:1:"),
                                 HasSubstr("\nAC   right")));
}

TEST_F(Grade, AllRunsPastAFailure) {
    scratch.write("tests/2.in", "");
    scratch.write("tests/2.out", "9");
    EXPECT_THAT(grade({"wrong"}).out, Not(HasSubstr("also fails")));
    EXPECT_THAT(grade({"wrong", "--all"}).out, HasSubstr("also fails 2 (WA)"));
}

TEST_F(Grade, LimitsComeFromTheFlags) {
    scratch.write("slow.py", "import time\nwhile time.process_time() < 0.6: pass\nprint(9)\n");
    scratch.write("large.py", "a = b'1' * (80 << 20)\nprint(9)\n");
    scratch.write("loud.py", "print(9, ' ' * (2 << 20))\n");
    EXPECT_EQ(grade({"slow.py", "large.py", "loud.py"}).exit_code, 0);
    EXPECT_THAT(grade({"slow.py", "--time-limit", "0.1"}).out, HasSubstr("\nTLE "));
    EXPECT_THAT(grade({"large.py", "--memory-limit", "32"}).out, HasSubstr("\nMLE "));
    EXPECT_THAT(grade({"loud.py", "--output-limit", "1"}).out, HasSubstr("\nOLE "));
}

TEST_F(Grade, JsonGoesToAFileOrHasStdoutToItself) {
    EXPECT_THAT(grade({"wrong", "--json", "-"}).out,
                AllOf(StartsWith("{\n  \"schema\": 1,\n  \"ok\": false,"), EndsWith("\n}\n"),
                      HasSubstr("\"output\": \"8\ufffd\"")));
    EXPECT_THAT(grade({"right", "--json", "report"}).out, HasSubstr("\nAC "));
    EXPECT_THAT(scratch.read("report"), HasSubstr("\"ok\": true"));
}

TEST_F(Grade, JsonHoldsNoWorkflowCommand) {
    scratch.write_executable("sly", "#!/bin/sh\necho '##[error]'\n");
    EXPECT_THAT(grade({"sly", "--json", "-"}).out,
                AllOf(HasSubstr("##\\u005berror]"), Not(HasSubstr("##["))));
}

TEST_F(Grade, WarningsGoToStderrAndIntoTheJson) {
    scratch.write("tests/lost.ans", "9");
    const Reply reply = grade({"right", "--json", "-"});
    EXPECT_EQ(reply.exit_code, 0);
    EXPECT_THAT(reply.err, HasSubstr("snakejudge: warning: passed over 1 answer"));
    EXPECT_THAT(reply.out, HasSubstr("\"passed over 1 answer"));
}

TEST_F(Grade, AnUnfitReportPathFailsBeforeTheWork) {
    scratch.write("notes.txt", "");
    for (const std::string path : {"absent/report.json", "tests", "notes.txt/report.json"}) {
        const Reply reply = grade({"notes.txt", "--json", path});
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr(path + ": cannot write"));
    }
}

TEST_F(Grade, AReportNeverReplacesASolution) {
    EXPECT_EQ(grade({"--json", "right", "wrong"}).exit_code, 2);
    EXPECT_EQ(scratch.read("right"), "#!/bin/sh\necho 9\n");
}

TEST_F(Grade, AReportReplacesOnlyAReport) {
    scratch.write("main.rs", "fn main() {}\n");
    fs::create_symlink("tests/1.ans", scratch.path() / "link.json");
    for (const std::string path : {"tests/1.ans", "main.rs", "link.json"}) {
        const std::string before = scratch.read(path);
        EXPECT_THAT(grade({"right", "--json", path}).err, HasSubstr(path + ": will not overwrite"));
        EXPECT_EQ(scratch.read(path), before);
    }
    scratch.write("old.json", "[]");
    scratch.write("empty", "");
    // By the last turn, the file that was empty holds a report.
    for (const std::string path : {"old.json", "empty", "empty"}) {
        EXPECT_EQ(grade({"right", "--json", path}).exit_code, 0) << path;
    }
}

TEST_F(Grade, FilesThatArePassedOverAreCountedAndLikelySolutionsNamed) {
    scratch.write_executable("class/right", "#!/bin/sh\necho 9\n");
    scratch.write("class/no-x", "#!/bin/sh\necho 9\n");
    for (const char* name : {"class/a.zig", "class/b.cpp.txt", "class/notes.md"}) {
        scratch.write(name, "x");
    }
    const Reply reply = grade({"class", "--json", "report"});
    EXPECT_THAT(reply.out, HasSubstr("4 other files passed over"));
    EXPECT_THAT(reply.err, AllOf(HasSubstr("class/a.zig: "), HasSubstr("class/b.cpp.txt: "),
                                 HasSubstr("class/no-x: it lacks"), Not(HasSubstr("notes.md"))));
    EXPECT_THAT(scratch.read("report"), HasSubstr("\"class/notes.md\""));
}

TEST_F(Grade, WhatCannotBeBuiltIsJEAndStopsNoOther) {
    scratch.write_executable("class/typo", "#!/usr/bin/pyton\nprint(9)\n");
    scratch.write("class/a.cpp", "int main() {}\n");
    fs::create_symlink("nowhere", scratch.path() / "class/gone.py");
    fs::create_symlink("nowhere", scratch.path() / "named");
    Call without_compiler = call({"class", "named", "right"});
    without_compiler.environment = {"PATH=" + scratch.path().native()};
    const Reply reply = invoke(without_compiler);
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.out, HasSubstr("1 of 5 solutions accepted, 4 JE"));
    for (const char* cause : {"pyton", "need g++", "gone.py: cannot read", "named: cannot read"}) {
        EXPECT_THAT(reply.out, HasSubstr(cause));
        EXPECT_THAT(reply.err, HasSubstr(cause));
    }
}

TEST_F(Grade, APrebuiltBinaryHasItsLibrariesAndNoLeakCheck) {
    scratch.write("lib/nine.c", "int nine(void) { return 9; }\n");
    scratch.write(
        "main.c",
        "int printf(const char*, ...), nine(void);\nint main() { printf(\"%d\", nine()); }\n");
    const auto compile = [&](const std::vector<std::string>& words) {
        return invoke({.arguments = words,
                       .directory = scratch.path(),
                       .program = {"/usr/bin/env", "cc"}})
            .exit_code;
    };
    ASSERT_EQ(compile({"-shared", "-fPIC", "lib/nine.c", "-o", "lib/libnine.so"}), 0);
    ASSERT_EQ(compile({"main.c", "-Llib", "-lnine", "-Wl,-rpath,$ORIGIN/lib", "-o", "linked"}), 0);
    EXPECT_THAT(grade({"linked"}).out, HasSubstr("\nAC "));
    REQUIRE_INSTALLED(
        compile({"-fsanitize=address", "main.c", "lib/nine.c", "-o", "sanitized"}) == 0, "ASan");
    EXPECT_THAT(grade({"sanitized"}).out, HasSubstr("\nAC "));
}

TEST_F(Grade, AWrapperGetsItsInterpretersAllowance) {
    scratch.write_executable("wrapper",
                             "#!/bin/sh\nexec python3 -c 'a = b\"a\" * (125 << 20); print(9)'\n");
    EXPECT_THAT(grade({"wrapper"}).out, HasSubstr("\nAC "));
}

TEST_F(Grade, OnlyTheRuntimesOwnReportOfMemoryIsMLE) {
    scratch.write("mentions.py", "assert 0, 'no MemoryError here'\n");
    scratch.write("asks.py", "bytearray(1 << 60)\n");
    EXPECT_THAT(grade({"mentions.py"}).out, HasSubstr("\nRTE "));
    EXPECT_THAT(grade({"asks.py"}).out, AllOf(HasSubstr("\nMLE "), HasSubstr("line 1")));
}

TEST_F(Grade, AStackTraceNamesTheUsersFile) {
    scratch.write("mine.py", "1 / 0\n");
    EXPECT_THAT(grade({"mine.py", "--json", "-"}).out,
                AllOf(HasSubstr("File \\\"mine.py\\\""), Not(HasSubstr("solution.py"))));
}

TEST_F(Grade, WhatIsNotTheContestantsFaultGivesNoVerdict) {
    const auto expect_refusal = [](const Reply& reply, const std::string& cause) {
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_EQ(reply.out, "");
        EXPECT_THAT(reply.err, HasSubstr(cause));
    };
    expect_refusal(grade({"right", "absent.cpp"}), "absent.cpp: cannot read");
    expect_refusal(grade({"tests"}), "tests: holds no");
    fs::remove(scratch.path() / "tests/1.ans");
    expect_refusal(grade({"right"}), "tests/1.in: no answer file");
    fs::remove(scratch.path() / "tests/1.in");
    expect_refusal(grade({"right"}), "tests: no test cases");
}

TEST_F(Grade, ATerminalGetsColourAndAProgressLineThatIsCutAndErased) {
    const std::string text = on_terminal({"TERM=xterm", "NO_COLOR="});
    EXPECT_THAT(text, AllOf(HasSubstr("\r["), HasSubstr("%  \x1b[K"), HasSubstr("\r\x1b[K     "),
                            HasSubstr("\x1b[32mAC")));
    EXPECT_THAT(on_terminal({"TERM=xterm", "NO_COLOR=1"}),
                AllOf(HasSubstr("\r["), HasSubstr("\nAC "), Not(HasSubstr("\x1b[0m"))));
    EXPECT_THAT(on_terminal({"TERM=dumb"}), AllOf(HasSubstr("\nAC "), Not(HasSubstr("\x1b"))));
}

// For each extension, the bundled solutions get their folders' verdicts on the built-in suite.
struct Bundled : testing::TestWithParam<const char*> {};

TEST_P(Bundled, SolutionsGetTheirFoldersVerdicts) {
    const std::map<fs::path, std::string> verdicts{{"accepted", "AC   "},
                                                   {"solutions", "AC   "},
                                                   {"wrong_answer", "WA   "},
                                                   {"time_limit_exceeded", "TLE  "},
                                                   {"run_time_error", "RTE  "}};
    const std::string extension = GetParam();
    Call call{.arguments = {"grade"}, .directory = SOURCE_DIR "/data"};
    std::vector<std::string> rows;
    for (const fs::path& file : grader::files_below(call.directory)) {
        if (file.extension() != '.' + extension) continue;
        const fs::path folder = file.parent_path().filename();
        if (folder == "input_validators" || file.native().starts_with("starter")) continue;
        call.arguments.push_back(file);
        rows.push_back('\n' + verdicts.at(folder) + file.native() + ' ');
    }
    ASSERT_FALSE(rows.empty());

    const Reply reply = invoke(call);
    REQUIRE_INSTALLED(!grader::contains(reply.err, "not on the PATH"),
                      "The tool for ." + extension);
    for (const std::string& row : rows) EXPECT_THAT(reply.out, HasSubstr(row)) << reply.err;
}

INSTANTIATE_TEST_SUITE_P(Language, Bundled, testing::Values("c", "cpp", "py", "java", "js"),
                         [](const auto& language) { return language.param; });

}  // namespace grade_test
}  // namespace cli
