// How the export command writes a zip or a folder, and when it writes nothing.
#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "cli/tests/export_fixture.h"
#include "generator/random.h"
#include "grader/os/text.h"

namespace cli::export_test {
namespace export_save_test {

using testing::HasSubstr;

struct SaveExport : Fixture {
    void expect_refusal(const Words& arguments, const std::string& cause) const {
        const Files before = files_in(scratch.path());
        const Reply reply = run(arguments);
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr(cause));
        EXPECT_EQ(files_in(scratch.path()), before);
    }

    // Through Python's reader: each entry's name, mode and year, with the files put in "unzipped".
    std::string unzip(const std::string& zip) const {
        const Reply reply = invoke({.arguments = {zip},
                                    .directory = scratch.path(),
                                    .program = {"/usr/bin/env", "python3", "-c", R"(
import os, sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
archive.extractall("unzipped")
for each in archive.infolist():
    os.chmod("unzipped/" + each.filename, each.external_attr >> 16)
    print(each.filename, oct(each.external_attr >> 16), each.date_time[0])
)"}});
        EXPECT_EQ(reply.exit_code, 0) << reply.err;
        return reply.out;
    }
};

TEST_F(SaveExport, AKattisZipHoldsTheFolderUnderItsOwnName) {
    make_legacy();
    exported("kattis", "twice");
    exported("kattis", "twice.zip");
    const std::string listing = unzip("twice.zip");
    EXPECT_THAT(listing, HasSubstr("twice/input_validators/digits/run 0o100755 1980\n"));
    EXPECT_THAT(listing, HasSubstr("twice/problem.yaml 0o100644 1980\n"));
    EXPECT_EQ(files_in(scratch.path() / "unzipped/twice"), files_in(scratch.path() / "twice"));
    EXPECT_EQ(access((scratch.path() / "twice/input_validators/digits/run").c_str(), X_OK), 0);

    const fs::path input = scratch.path() / "p/data/secret/a.in";
    fs::last_write_time(input, fs::last_write_time(input) - std::chrono::hours(100));
    fs::permissions(input, fs::perms::owner_all);
    exported("kattis", "new/twice.zip");
    EXPECT_EQ(scratch.read("new/twice.zip"), scratch.read("twice.zip"));
}

TEST_F(SaveExport, ADomjudgeZipHasItsFilesAtTheRoot) {
    make_2025("limits: {time_limit: 3}\n");
    fs::rename(scratch.path() / "p/statement/problem.en.tex",
               scratch.path() / "p/statement/problem.en.pdf");
    exported("domjudge", "twice.zip");
    unzip("twice.zip");
    EXPECT_EQ(scratch.read("unzipped/.timelimit"), "3\n");
    EXPECT_EQ(scratch.read("unzipped/domjudge-problem.ini"), "timelimit = 3\n");
    EXPECT_EQ(scratch.read("unzipped/problem.pdf"), scratch.read("p/statement/problem.en.pdf"));
    EXPECT_EQ(read_back("unzipped").cases.size(), 2);
}

TEST_F(SaveExport, ADomjudgeZipHasAnEntryForAFolderSubmission) {
    make_legacy();
    add({{"submissions/accepted/parts/main.py", "print(2 * int(input()))\n"}});
    exported("domjudge", "twice.zip");
    EXPECT_THAT(unzip("twice.zip"), HasSubstr("submissions/accepted/parts/ "));
}

TEST_F(SaveExport, AFolderIsWrittenOnlyIfEmptyOrTheSame) {
    make_legacy();
    fs::create_directory(scratch.path() / "out");
    exported("flat", "out/");
    const Files first = files_in(scratch.path() / "out");
    EXPECT_EQ(first, (Files{{"1.in", "1\n"}, {"1.out", "2\n"}, {"2.in", "3\n"}, {"2.out", "6\n"}}));
    exported("flat");

    const Words again{"p", "--format", "flat", "--out", "out"};
    scratch.write("out/2.out", "6\nmine\n");
    expect_refusal(again, "2.out differs");
    fs::remove(scratch.path() / "out/2.out");
    expect_refusal(again, "2.out is missing");
    scratch.write("out/.notes", "mine");
    expect_refusal(again, ".notes is not part of this export");
    expect_refusal({"p", "--format", "flat", "--out", "out/.notes"}, "is not a folder");
}

TEST_F(SaveExport, AZipIsReplacedOnlyIfItIsAnUnchangedExport) {
    make_legacy();
    exported("kattis", "out.zip");
    exported("flat", "out.zip");
    EXPECT_THAT(unzip("out.zip"), testing::StartsWith("1.in "));

    const Words again{"p", "--format", "flat", "--out", "out.zip"};
    scratch.write("out.zip", grader::replaced(scratch.read("out.zip"), "2.out", "2.ans"));
    expect_refusal(again, "is not an unchanged export");
    scratch.write("out.zip", "my notes");
    expect_refusal(again, "is not an unchanged export");
}

TEST_F(SaveExport, RefusesMistakesOnTheCommandLine) {
    make_legacy();
    fs::create_directory_symlink("p", scratch.path() / "link");
    for (const char* out : {"p", "p/", "p/data/new", "link/a.zip", "x/../p/new"}) {
        expect_refusal({"./p/", "--format", "flat", "--out", out}, "is inside the package");
    }
    expect_refusal({"--out", "out"}, "expected one of kattis, ");
    expect_refusal({"--format", "cms", "--out", "out"}, "found 'cms'");
    expect_refusal({"--format", "flat"}, "--out: expected a folder");
    expect_refusal({"p/data", "--format", "flat", "--out", "out"}, "not a problem package");
    expect_refusal({"p", "q", "--format", "flat", "--out", "out"}, "found 'q' too");
}

TEST_F(SaveExport, RefusesOnlyTheErrorsThatMatterToTheFormat) {
    make_legacy();
    fs::remove_all(scratch.path() / "p/problem_statement");
    expect_refusal({"p", "--format", "kattis", "--out", "out"}, "there is no statement");
    exported("flat", "out.zip");

    add({{"data/secret/b.ans", "4\n"}});
    expect_refusal({"p", "--format", "flat", "--out", "out.zip"}, "there is no b.in");
    add({{"data/secret/b.in", "2\n"}, {"problem.yaml", "type: scoring\n"}});
    expect_refusal({"p", "--format", "domjudge", "--out", "out"}, "scoring");
}

TEST_F(SaveExport, RefusesAnInputThatAValidatorRejects) {
    make_legacy();
    add({{"data/secret/a.in", "three\n"}});
    expect_refusal({"p", "--format", "dmoj", "--out", "out"}, "p/data/secret/a.in");
}

TEST_F(SaveExport, NamesAValidatorThatCannotBeRun) {
    make_legacy();
    add({{"input_validators/format.viva", "<n>;\n"}});
    EXPECT_THAT(exported("flat"), HasSubstr("warning: p/input_validators/format.viva"));
}

TEST_F(SaveExport, RefusesAWrongAnswerInASnakePackage) {
    ASSERT_EQ(run({"--format", "kattis", "--out", "p"}).exit_code, 0);
    add({{"data/sample/1.ans", "10\n"}});
    expect_refusal({"p", "--format", "flat", "--out", "out"}, "p/data/sample/1.ans");
}

TEST_F(SaveExport, AFailedWriteLeavesNothing) {
    make_legacy();
    generator::Random random(1);
    std::string digits;
    while (digits.size() < 600 * grader::kib) digits += std::to_string(random.next()) + '\n';
    add({{"data/secret/a.ans", digits}});
    fs::remove_all(scratch.path() / "p/input_validators");
    for (const char* out : {"new/out", "out.zip"}) {
        const Reply reply =
            invoke({.arguments = {"export", "p", "--format", "flat", "--out", out},
                    .directory = scratch.path(),
                    .program = {"/bin/sh", "-c", R"(ulimit -f 200; exec "$0" "$@")", SNAKEJUDGE}});
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr("cannot write: File too large"));
        EXPECT_EQ(std::distance(fs::directory_iterator(scratch.path()), {}), 1);
    }
}

TEST_F(SaveExport, CtrlCLeavesNothing) {
    make_legacy();
    // Sparse, so it takes no room, but long to compress.
    fs::resize_file(scratch.write("p/attachments/zeros", ""), 3000 * grader::mib);
    const fs::path folder = scratch.path() / "to";
    fs::create_directory(folder);
    Process process({.arguments = {"export", "p", "--format", "kattis", "--out", "to/out.zip"},
                     .directory = scratch.path()});
    for (int waits = 0; fs::is_empty(folder) && waits < 6000; ++waits) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process.send(SIGINT);
    EXPECT_EQ(process.wait().signal, SIGINT);
    EXPECT_TRUE(fs::is_empty(folder));
}

}  // namespace export_save_test
}  // namespace cli::export_test
