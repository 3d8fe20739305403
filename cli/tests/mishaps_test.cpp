// A machine that gets in the way gives a clear message, never a wrong verdict, and no litter.
#include <gmock/gmock.h>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/report/wrap.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace {

#ifdef SNAKEJUDGE_SANITIZE
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

namespace fs = grader::fs;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

struct Mishaps : testing::Test {
    grader::Scratch scratch;

    Mishaps() {
        scratch.write("tests/1.in", "1\n");
        scratch.write("tests/1.ans", "7\n");
        scratch.write("seven.c", "#include <stdio.h>\nint main() { puts(\"7\"); }");
        fs::create_directory(scratch.path() / "tmp");
    }

    // `limit` is a flag of prlimit, or empty.
    Reply run(const std::string& words, const std::string& limit = "") {
        Call call{.arguments = grader::pieces_of(words, " "),
                  .environment = {"XDG_CACHE_HOME=" + (scratch.path() / "cache").native(),
                                  "TMPDIR=" + (scratch.path() / "tmp").native()},
                  .directory = scratch.path()};
        if (!limit.empty()) call.program = {"/usr/bin/prlimit", limit, SNAKEJUDGE};
        Reply reply = invoke(call);
        EXPECT_THAT(names_in("tmp"), IsEmpty());
        return reply;
    }

    std::vector<std::string> names_in(const fs::path& folder) const {
        std::vector<std::string> names;
        for (const auto& file : fs::directory_iterator(scratch.path() / folder)) {
            names.push_back(file.path().filename());
        }
        return names;
    }

    // The solution is right, so the limit must get the blame, and the store must not keep it.
    void expect_blame(const std::string& solution, const std::string& limit, const char* message) {
        const std::string words = "grade " + solution + " --tests tests --store store";
        const Reply limited = run(words, limit);
        EXPECT_EQ(limited.exit_code, 2) << limited.out;
        EXPECT_THAT(limited.out, HasSubstr(message));
        const Reply free = run(words);
        EXPECT_EQ(free.exit_code, 0) << free.out;
    }
};

TEST_F(Mishaps, ACompilerWithoutRoomIsNoCompileError) {
    // The probe that tells a broken compiler from a broken source still fits.
    scratch.write("big.c",
                  "#include <stdio.h>\nchar big[9000000] = {7};\n"
                  "int main() { printf(\"%d\", big[0]); }");
    expect_blame("big.c", "--fsize=6000000", "cannot compile: File too large");
}

TEST_F(Mishaps, OutputCutOffByUlimitIsNoVerdict) {
    scratch.write("wide.c", "#include <stdio.h>\nint main() { printf(\"%7000000d\", 7); }");
    expect_blame("wide.c", "--fsize=6000000", "'ulimit -f'");
}

TEST_F(Mishaps, AStackCutShortByUlimitIsNoVerdict) {
    scratch.write("deep.c",
                  "#include <stdio.h>\nint main() { volatile char a[30000000];\n"
                  "a[0] = 7; printf(\"%d\", a[0]); }");
    expect_blame("deep.c", "--stack=8388608", "'ulimit -s' allows only 8192 KiB");
}

TEST_F(Mishaps, AddressSpaceCutShortByUlimitIsNoVerdict) {
    if (is_sanitized) GTEST_SKIP() << "AddressSanitizer needs terabytes of address space";
    scratch.write("sparse.c",
                  "#include <stdio.h>\n#include <stdlib.h>\nint main() {\n"
                  "volatile char* a = malloc(2100000000); a[0] = 7; printf(\"%d\", a[0]); }");
    expect_blame("sparse.c --jobs 1", "--as=2000000000", "'ulimit -v'");
}

TEST_F(Mishaps, FaultsThatAUlimitCannotCauseKeepTheirVerdicts) {
    scratch.write("faults/ce.c", "int main() { return x; }");
    scratch.write("faults/rte.c", "int main() { return 3; }");
    scratch.write("faults/wa.c", "int main() {}");
    for (const char* limit : {"--stack=8388608", "--fsize=6000000"}) {
        EXPECT_THAT(run("grade faults --tests tests", limit).out, HasSubstr("1 WA, 1 RTE, 1 CE"));
    }
}

TEST_F(Mishaps, FewDescriptorsAreRaisedOrExplained) {
    EXPECT_EQ(run("grade seven.c --tests tests", "--nofile=8:256").exit_code, 0);
    if (is_sanitized) GTEST_SKIP() << "the sanitizers need descriptors of their own";
    const Reply reply = run("grade seven.c --tests tests", "--nofile=8");
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.out + reply.err, HasSubstr("Too many open files"));
}

TEST_F(Mishaps, ACaseIsWrittenWholeOrNotAtAll) {
    // The answer and the message fit, and the input does not.
    const std::string words = "gen --apples 100 --turns 100 --out ";
    const Reply reply = run(words + "new", "--fsize=200");
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr(".in: cannot write: File too large"));
    EXPECT_FALSE(fs::exists(scratch.path() / "new"));

    EXPECT_EQ(run(words + "tests", "--fsize=200").exit_code, 2);
    EXPECT_THAT(names_in("tests"), UnorderedElementsAre("1.in", "1.ans"));
}

TEST_F(Mishaps, ALoopOfLinksIsNamed) {
    fs::create_symlink("loop", scratch.path() / "loop");
    for (const char* words :
         {"gen --out loop", "solve loop", "grade loop", "grade seven.c --tests loop",
          "grade seven.c --store loop", "grade seven.c --json loop", "stress seven.c --out loop",
          "check loop", "export --format flat --out loop"}) {
        const Reply reply = run(words);
        EXPECT_EQ(reply.exit_code, 2) << words;
        EXPECT_THAT(reply.out + reply.err, HasSubstr("Too many levels of symbolic links")) << words;
    }
    EXPECT_TRUE(fs::is_symlink(scratch.path() / "loop"));
}

TEST_F(Mishaps, AMarkdownStatementIsExportedAsOneThatLegacyJudgesRead) {
    scratch.write("p/problem.yaml",
                  "problem_format_version: 2025-09\nname: Seven\nconstants: {most: 9}\n"
                  "uuid: 5f0c2a52-6d0e-4c55-9d3e-0a8a4c1f7b11\n");
    scratch.write("p/statement/problem.en.md", "# Task\n\nUp to {{most}}, 100% \\input{x}\n");
    scratch.write("p/data/secret/1.in", "1\n");
    scratch.write("p/data/secret/1.ans", "7\n");
    scratch.write("p/input_validators/v.c", "int main() { return 42; }");
    scratch.write("p/submissions/accepted/seven.c", scratch.read("seven.c"));

    const Reply reply = run("export p --format kattis --out seven");
    ASSERT_EQ(reply.exit_code, 0) << reply.err;
    EXPECT_THAT(reply.err, HasSubstr("holds the Markdown as plain text"));
    EXPECT_EQ(
        scratch.read("seven/problem_statement/problem.en.tex"),
        "\\problemname{Seven}\n\n\\# Task\n\nUp to 9, 100\\% \\textbackslash{}input\\{x\\}\n");
    const Reply checked = run("check seven");
    EXPECT_EQ(checked.exit_code, 0) << checked.out;
}

TEST(NarrowTerminal, LinesBreakBetweenWords) {
    EXPECT_EQ(grader::wrap_lines(" \x1b[33mhint:\x1b[0m one two three\nunbreakable_word\n", 10, 2),
              " \x1b[33mhint:\x1b[0m one\n  two\n  three\nunbreakable_word\n");
}

}  // namespace
}  // namespace cli
