// A machine that gets in the way gives a clear message, never a wrong verdict, and no litter.
#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <climits>
#include <future>
#include <map>

#include "cli/tests/invoke.h"
#include "grader/os/text.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace mishaps_test {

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

TEST_F(Mishaps, ACompilerStoppedByUlimitIsNoCompileError) {
    // As g++ does, this outlives the process that is killed. It works only under the limit.
    scratch.write("mine.yaml",
                  "odd:\n  extensions: .odd\n  tools: sh\n  compile: '{tool} {source} compile'\n"
                  "  probe: 'true'\n  run: '{tool} {folder}/{source}'\n");
    scratch.write("a.odd",
                  "[ -z \"$1\" ] || [ $(ulimit -t) != 1 ] || (while :; do :; done) ||\n"
                  "{ echo 'fatal error: Killed signal terminated program'; exit 1; }\necho 7\n");
    expect_blame("a.odd --languages mine.yaml", "--cpu=1", "'ulimit -t'");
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
    scratch.write("faults/ce.c", "int main() { return x; }  // Killed signal, segmentation fault");
    scratch.write("faults/rte.c", "int main() { return 3; }");
    scratch.write("faults/wa.c", "int main() {}");
    for (const char* limit : {"--stack=8388608", "--fsize=6000000", "--cpu=20"}) {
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

TEST_F(Mishaps, AFileCutShortByUlimitNamesIt) {
    for (const char* words : {"gen --apples 100 --out new",
                              "solve " SOURCE_DIR "/data/snake/data/sample/1.in --html new"}) {
        EXPECT_THAT(run(words, "--fsize=200").err, HasSubstr("File too large; see 'ulimit -f'"));
    }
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

TEST_F(Mishaps, AReportThatCannotBeWrittenCostsNoOtherResult) {
    scratch.write("untidy.in", "2 \n0\n1\n5 D\n");
    const std::map<std::string, std::string> findings{
        {"grade seven.c --json /dev/full --junit other", "WA "},
        {"stress seven.c --json /dev/full --html other", "WA "},
        {"check untidy.in --json /dev/full --junit other", "[trailing-space]"}};
    for (const auto& [words, finding] : findings) {
        fs::remove(scratch.path() / "other");
        const Reply reply = run(words);
        EXPECT_EQ(reply.exit_code, 2) << words;
        EXPECT_THAT(reply.err, HasSubstr("/dev/full: cannot write: No space left"));
        EXPECT_THAT(reply.out, HasSubstr(finding));
        EXPECT_TRUE(fs::exists(scratch.path() / "other")) << words;
    }
}

TEST_F(Mishaps, EachReportThatCannotBeWrittenIsNamed) {
    const Reply reply =
        invoke({.arguments = {"check", "tests/1.in", "--json", "/dev/full", "--junit", "-"},
                .directory = scratch.path(),
                .stdout_file = "/dev/full"});
    EXPECT_THAT(reply.err, testing::AllOf(HasSubstr("snakejudge: /dev/full: cannot write"),
                                          HasSubstr("snakejudge: standard output: cannot write")));
}

TEST_F(Mishaps, ACounterexampleThatCannotBeSavedIsStillShown) {
    // A name that the folder itself can have, but no file below it.
    std::string deep = "new";
    while (deep.size() < PATH_MAX - 16) deep += "/123456789";
    const Reply reply = run("stress seven.c --count 1 --json report.json --out " + deep);
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_THAT(reply.err, HasSubstr("File name too long"));
    EXPECT_THAT(reply.out, HasSubstr("found 7"));
    EXPECT_THAT(scratch.read("report.json"), HasSubstr("\"saved_as\": null"));
}

TEST_F(Mishaps, TwoNamesOfOneFileTakeNoTwoReports) {
    fs::create_symlink(scratch.write("report", ""), scratch.path() / "link");
    for (const std::string words :
         {"grade seven.c --csv", "stress seven.c --html", "check tests --junit"}) {
        const Reply reply = run(words + " link --json report");
        EXPECT_EQ(reply.exit_code, 2) << words;
        EXPECT_THAT(reply.err, HasSubstr("cannot both write to link"));
    }
}

TEST_F(Mishaps, AClosedPipeIsNamedAndTheReportIsStillWritten) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    close(ends[0]);
    const grader::Fd writer(ends[1]);
    const Reply reply =
        invoke({.arguments = {"grade", "seven.c", "--tests", "tests", "--json", "report.json"},
                .directory = scratch.path(),
                .program = {"/bin/bash", "-c", "exec \"$0\" \"$@\" >&" + std::to_string(ends[1]),
                            SNAKEJUDGE}});
    EXPECT_EQ(reply.exit_code, 2);
    EXPECT_EQ(reply.err, "snakejudge: standard output: cannot write: Broken pipe\n");
    EXPECT_THAT(scratch.read("report.json"), HasSubstr("\"ok\": true"));
}

TEST_F(Mishaps, ACacheThatCannotBeMadeIsDoneWithout) {
    scratch.write("cache", "a file");
    const Reply reply = run("grade seven.c --tests tests");
    EXPECT_EQ(reply.exit_code, 0) << reply.err;
}

TEST_F(Mishaps, RunsThatShareANewCacheAllPass) {
    std::vector<std::future<Reply>> runs(4);
    for (auto& each : runs) {
        each = std::async(std::launch::async, [&] { return run("grade seven.c --tests tests"); });
    }
    for (auto& each : runs) EXPECT_EQ(each.get().exit_code, 0);
    EXPECT_THAT(names_in("cache/snakejudge/compiled/v1"), testing::SizeIs(1));
}

TEST_F(Mishaps, AKernelWithoutLandlockIsWarnedOf) {
    // A filter holds for the thread that installs it, and for the processes which that starts.
    const auto without_landlock = [&] {
        std::array<sock_filter, 4> steps{{
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_landlock_create_ruleset, 0, 1),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        }};
        const sock_fprog filter{steps.size(), steps.data()};
        grader::checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "no_new_privs");
        grader::checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "seccomp");
        return run("grade seven.c --tests tests --json -");
    };
    const Reply reply = std::async(std::launch::async, without_landlock).get();
    EXPECT_EQ(reply.exit_code, 0) << reply.err;
    EXPECT_THAT(reply.err, HasSubstr("warning: this kernel has no Landlock"));
    EXPECT_THAT(reply.out, HasSubstr("this kernel has no Landlock"));
}

TEST_F(Mishaps, AHugeOrDeeplyNestedProblemYamlIsNamed) {
    const std::map<std::string, std::string> causes{
        {std::string(2 * grader::mib, '#'), "larger than the limit of 1 MiB"},
        {std::string(50'000, '['), "nested more than 20 deep"}};
    for (const auto& [text, cause] : causes) {
        scratch.write("p/problem.yaml", text);
        for (const char* words :
             {"check p", "grade seven.c --tests p", "export p --format flat --out new"}) {
            const Reply reply = run(words);
            EXPECT_GT(reply.exit_code, 0) << words;
            EXPECT_THAT(reply.out + reply.err,
                        testing::AllOf(HasSubstr("p/problem.yaml"), HasSubstr(cause)));
        }
    }
    EXPECT_FALSE(fs::exists(scratch.path() / "new"));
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

}  // namespace mishaps_test
}  // namespace cli
