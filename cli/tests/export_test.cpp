// The export command.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <map>
#include <thread>

#include "cli/tests/invoke.h"
#include "generator/random.h"
#include "grader/os/text.h"
#include "grader/package/read.h"
#include "grader/tests/scratch.h"

namespace cli {
namespace {

namespace fs = grader::fs;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Files = std::map<std::string, std::string>;
using Words = std::vector<std::string>;

constexpr const char* snake_package = SOURCE_DIR "/data/snake";
constexpr const char* loud = "WARNING: verdicts may change: ";
constexpr const char* takes_digits = "#!/bin/sh\ngrep -q '^[0-9]' && exit 42\nexit 43\n";

Files files_in(const fs::path& folder) {
    Files files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path& path = entry.path();
        if (fs::is_directory(path)) continue;
        files[path.lexically_relative(folder)] = grader::read_file(path, grader::mib);
    }
    return files;
}

class Export : public testing::Test {
protected:
    Reply run(Words arguments) const {
        arguments.insert(arguments.begin(), "export");
        return invoke({.arguments = arguments, .directory = scratch.path()});
    }

    // Of the package "p". Returns what it says of losses.
    std::string exported(const std::string& format, const std::string& out = "out") const {
        const Reply reply = run({"p", "--format", format, "--out", out});
        EXPECT_EQ(reply.exit_code, 0) << reply.err;
        return reply.err;
    }

    void expect_refusal(const Words& arguments, const std::string& cause) const {
        const Files before = files_in(scratch.path());
        const Reply reply = run(arguments);
        EXPECT_EQ(reply.exit_code, 2);
        EXPECT_THAT(reply.err, HasSubstr(cause));
        EXPECT_EQ(files_in(scratch.path()), before);
    }

    void add(const Files& files) const {
        for (const auto& [path, bytes] : files) scratch.write("p/" + path, bytes);
    }

    void add_common_parts() const {
        add({{"data/sample/1.in", "1\n"},
             {"data/sample/1.ans", "2\n"},
             {"data/secret/a.in", "3\n"},
             {"data/secret/a.ans", "6\n"},
             {"submissions/accepted/a.py", "print(2 * int(input()))\n"}});
        scratch.write_executable("p/input_validators/digits/run", takes_digits);
    }

    void make_legacy(const std::string& yaml = "") const {
        add_common_parts();
        add({{"problem.yaml", yaml}, {"problem_statement/problem.tex", "\\problemname{Twice}\n"}});
    }

    void make_2025(const std::string& yaml = "") const {
        add_common_parts();
        add({{"problem.yaml",
              "problem_format_version: 2025-09\nname: A & B\n"
              "uuid: 0e6a7f4c-54d1-4c5b-9a57-7f1c2d3e4f50\n" +
                  yaml},
             {"statement/problem.en.tex", "\\problemname{}\n"}});
    }

    // Must have no errors.
    grader::Package read_back(const std::string& out = "out") const {
        const grader::PackageReading reading = grader::read_package(scratch.path() / out);
        for (const grader::Finding& finding : reading.findings) {
            EXPECT_EQ(finding.severity, grader::Severity::warning)
                << finding.file << ": " << finding.message;
        }
        return reading.package;
    }

    // Through Python's reader: each entry's name, mode and year, with the files put in "unzipped".
    std::string unzip(const std::string& zip) const {
        const Reply reply = invoke({.arguments = {zip},
                                    .directory = scratch.path(),
                                    .program = {"/usr/bin/env", "python3", "-c", R"(
import sys, zipfile
archive = zipfile.ZipFile(sys.argv[1])
archive.extractall("unzipped")
for each in archive.infolist():
    print(each.filename, oct(each.external_attr >> 16), each.date_time[0])
)"}});
        EXPECT_EQ(reply.exit_code, 0) << reply.err;
        return reply.out;
    }

    grader::Scratch scratch;
};

TEST_F(Export, TheBuiltInPackageIsTheCommittedOneAndNeedsNoCompiler) {
    const Reply reply = invoke({.arguments = {"export", "--format", "kattis", "--out", "snake"},
                                .environment = {"PATH=/nowhere"},
                                .directory = scratch.path()});
    ASSERT_EQ(reply.exit_code, 0) << reply.err;
    Files committed;
    for (const std::string& path : grader::read_package(snake_package).files) {
        if (path.find("__pycache__") != std::string::npos) continue;
        committed[path] = grader::read_file(fs::path(snake_package) / path, grader::mib);
    }
    EXPECT_EQ(files_in(scratch.path() / "snake"), committed);
    EXPECT_THAT(reply.err, Not(HasSubstr(loud)));
}

TEST_F(Export, SnakeSurvivesTheTripThrough2025AndBack) {
    ASSERT_EQ(run({"--format", "kattis-2025-09", "--out", "p"}).exit_code, 0);
    const grader::Package newer = read_back("p");
    EXPECT_EQ(newer.format, grader::PackageFormat::v2025_09);
    EXPECT_EQ(newer.metadata.names, (Files{{"en", "Snake"}, {"ko", "뱀"}}));
    EXPECT_EQ(newer.limits.seconds, 1);

    exported("kattis");
    const grader::Package original = read_back(snake_package);
    const grader::Package back = read_back();
    EXPECT_EQ(back.metadata.uuid, original.metadata.uuid);
    EXPECT_EQ(back.metadata.sources.at(0).url, original.metadata.sources.at(0).url);
    EXPECT_EQ(back.limits.memory_mib, 128);
    EXPECT_EQ(back.limits.accepted_margin, original.limits.accepted_margin);
    EXPECT_EQ(back.submissions.size(), original.submissions.size());
    for (const char* part : {"data", "problem_statement"}) {
        EXPECT_EQ(files_in(back.folder / part), files_in(original.folder / part));
    }
}

TEST_F(Export, FlatNumbersTheCasesFromOneWithNoGapsOrPadding) {
    ASSERT_EQ(run({"--format", "flat", "--out", "out"}).exit_code, 0);
    Files expected;
    for (const grader::PackageCase& each : read_back(snake_package).cases) {
        const std::string number = std::to_string(expected.size() / 2 + 1);
        expected[number + ".in"] = grader::load(each.test.input);
        expected[number + ".out"] = grader::load(each.test.answer);
    }
    EXPECT_GT(expected.size(), 20U);
    EXPECT_EQ(files_in(scratch.path() / "out"), expected);
}

TEST_F(Export, LegacySettingsReachEachCaseIn2025) {
    make_legacy("validator_flags: case_sensitive\nauthor: 'no and 1e3'\n");
    add({{".timelimit", "1.5\n"},
         {"data/secret/a.desc", "\"Odd\": yes\n"},
         {"data/secret/g/testdata.yaml",
          "output_validator_flags: float_tolerance 1e-6\n"
          "input_validator_flags: {name: letters, flags: small}\n"},
         {"input_validators/letters.c", "int main(void) { return 42; }\n"},
         {"data/secret/g/b.in", "4\n"},
         {"data/secret/g/b.ans", "8\n"},
         {"submissions/time_limit_exceeded/old.py", "#!/usr/bin/python2\n"}});
    EXPECT_THAT(exported("kattis-2025-09"), Not(HasSubstr(loud)));

    const grader::Package package = read_back();
    ASSERT_EQ(package.cases.size(), 3U);
    EXPECT_THAT(package.cases[0].test.checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(package.cases[1].test.checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(package.cases[2].test.checker_arguments,
                ElementsAre("case_sensitive", "float_tolerance", "1e-6"));
    EXPECT_THAT(package.cases[2].arguments_of("letters.c"), ElementsAre("small"));
    EXPECT_THAT(package.cases[2].arguments_of("digits"), ElementsAre());
    EXPECT_EQ(package.limits.seconds, 1.5);
    EXPECT_EQ(package.limits.accepted_margin, 5);
    EXPECT_THAT(package.metadata.authors, ElementsAre("no", "1e3"));
    EXPECT_THAT(scratch.read("out/data/secret/a.yaml"), HasSubstr(R"("\"Odd\": yes")"));
    EXPECT_EQ(scratch.read("out/submissions/submissions.yaml"),
              "time_limit_exceeded:\n  permitted: [AC, WA, TLE]\n"
              "time_limit_exceeded/old.py:\n  language: python2\n");
}

TEST_F(Export, AMissingUuidFollowsTheNameAndNotTheCases) {
    make_legacy();
    exported("kattis-2025-09", "first");
    add({{"data/secret/a.in", "5\n"}});
    exported("kattis-2025-09", "mended");
    add({{"problem_statement/problem.tex", "\\problemname{Thrice}\n"}});
    exported("kattis-2025-09", "other");
    EXPECT_EQ(read_back("first").metadata.uuid.size(), 36U);
    EXPECT_EQ(read_back("first").metadata.uuid, read_back("mended").metadata.uuid);
    EXPECT_NE(read_back("first").metadata.uuid, read_back("other").metadata.uuid);
}

TEST_F(Export, LegacyGetsConstantsFilledInAndSubmissionsByTheirRules) {
    make_2025("constants: {factor: 2}\nversion: '3'\nlimits: {time_limit: 2, memory: 64}\n");
    add({{"statement/problem.en.tex", "\\problemname{}\n$\\constant{factor}$\\nextsample\n"},
         {"submissions/accepted/a.py", "print({{factor}} * int(input()))\n"},
         {"submissions/rejected/any.py", "print(0)\n"},
         {"submissions/rejected/wrong.py", "print(1)\n"},
         {"submissions/wrong_answer/slow.py", "print(3)\n"},
         {"submissions/submissions.yaml",
          "rejected/wrong.py: {permitted: [AC, WA]}\nwrong_answer: {permitted: [WA, TLE]}\n"},
         {"data/secret/test_group.yaml", "output_validator_args: [float_tolerance, '1e-3']\n"}});
    scratch.write_executable("p/output_validator/run", "#!/bin/sh\nexit 42\n");
    const std::string losses = exported("kattis");
    EXPECT_THAT(losses, HasSubstr("no place for version"));
    EXPECT_THAT(losses, HasSubstr("left out: submissions/rejected/any.py, submissions/"
                                  "submissions.yaml, submissions/wrong_answer/slow.py"));

    const grader::Package package = read_back();
    EXPECT_EQ(package.metadata.names, (Files{{"en", "A & B"}}));
    EXPECT_EQ(package.limits.seconds, 2);
    EXPECT_EQ(package.limits.memory_mib, 64);
    EXPECT_EQ(package.output_validators.size(), 1U);
    EXPECT_THAT(package.cases.at(0).test.checker_arguments, ElementsAre());
    EXPECT_THAT(package.cases.at(1).test.checker_arguments, ElementsAre("float_tolerance", "1e-3"));
    EXPECT_THAT(scratch.read("out/problem_statement/problem.en.tex"),
                testing::EndsWith("\\problemname{A \\& B}\n$2$\n"));
    EXPECT_EQ(files_in(scratch.path() / "out/submissions"),
              (Files{{"accepted/a.py", "print(2 * int(input()))\n"},
                     {"wrong_answer/wrong.py", "print(1)\n"}}));
}

TEST_F(Export, ADraftVersionIsRenamed) {
    make_2025("# kept\n");
    add({{"problem.yaml", grader::replaced(scratch.read("p/problem.yaml"), "2025-09", "2023-07")}});
    exported("kattis-2025-09");
    EXPECT_THAT(scratch.read("out/problem.yaml"),
                AllOf(testing::StartsWith("problem_format_version: 2025-09\n"), HasSubstr("kept")));
}

TEST_F(Export, EachLossThatChangesVerdictsIsLoud) {
    const Files checker{{"output_validator/check.py", "exit(42)\n"}};
    const Files tolerance{
        {"data/secret/a.yaml", "output_validator_args: [float_tolerance, '0.005']\n"}};
    Files uneven{{"data/secret/b.in", "4\n"}, {"data/secret/b.ans", "8\n"}};
    uneven.insert(tolerance.begin(), tolerance.end());
    const std::vector<std::tuple<Files, std::string, std::string>> losses{
        {checker, "flat", "the package's output validator is left out"},
        {checker, "dmoj", "the package's output validator is left out"},
        {tolerance, "flat", "the comparison's flags are left out"},
        {tolerance, "dmoj", "DMOJ's nearest to \"float_tolerance 0.005\" is a tolerance of 1e-2"},
        {tolerance, "domjudge", "the output validator's flags differ"},
        {uneven, "kattis", "the output validator's flags change"},
        {{{"data/secret/a.yaml", "args: [x]\n"}}, "kattis", "solutions lose their command-line"},
        {{{"data/secret/a.ans", "YES\n"}}, "dmoj", "the package accepts the answers' letters"},
        {{}, "domjudge", "the package states no time limit"}};
    for (const auto& [files, format, message] : losses) {
        fs::remove_all(scratch.path() / "p");
        make_2025();
        add(files);
        EXPECT_THAT(exported(format, "out.zip"), HasSubstr(loud + message));
    }
}

TEST_F(Export, DmojGetsItsOwnCheckerForEachComparison) {
    const Files checkers{
        {"", ""},
        {"space_change_sensitive", "identical"},
        {"float_tolerance 1e-6", "{name: floats, args: {precision: 6, error_mode: default}}"},
        {"float_absolute_tolerance 0.001",
         "{name: floats, args: {precision: 3, error_mode: absolute}}"},
        {"float_relative_tolerance 1e-9",
         "{name: floats, args: {precision: 9, error_mode: relative}}"}};
    for (const auto& [flags, checker] : checkers) {
        fs::remove_all(scratch.path() / "out");
        make_legacy("validator_flags: " + flags + "\n");
        EXPECT_THAT(exported("dmoj"), Not(HasSubstr(loud)));
        EXPECT_THAT(scratch.read("out/init.yml"),
                    testing::EndsWith("  - in: \"secret/a.in\"\n    out: \"secret/a.out\"\n" +
                                      (checker.empty() ? "" : "    checker: " + checker + "\n")));
        EXPECT_EQ(scratch.read("out/secret/a.out"), "6\n");
    }
}

TEST_F(Export, WindowsFilesGiveTheSameExportAsCleanOnes) {
    make_legacy();
    // It sees the files as they are.
    fs::remove_all(scratch.path() / "p/input_validators");
    exported("flat", "clean");
    add({{"data/secret/a.in", "\xef\xbb\xbf" + std::string("3\r\n")},
         {"data/secret/a.ans", "6\r\n"}});
    EXPECT_THAT(exported("flat"), HasSubstr("unlike 2 files"));
    EXPECT_EQ(files_in(scratch.path() / "out"), files_in(scratch.path() / "clean"));
}

TEST_F(Export, AKattisZipHoldsTheFolderUnderItsOwnName) {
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

TEST_F(Export, ADomjudgeZipHasItsFilesAtTheRoot) {
    make_2025("limits: {time_limit: 3}\n");
    fs::rename(scratch.path() / "p/statement/problem.en.tex",
               scratch.path() / "p/statement/problem.en.pdf");
    exported("domjudge", "twice.zip");
    unzip("twice.zip");
    EXPECT_EQ(scratch.read("unzipped/.timelimit"), "3\n");
    EXPECT_EQ(scratch.read("unzipped/domjudge-problem.ini"), "timelimit = 3\n");
    EXPECT_EQ(scratch.read("unzipped/problem.pdf"), scratch.read("p/statement/problem.en.pdf"));
    EXPECT_EQ(read_back("unzipped").format, grader::PackageFormat::legacy);
}

TEST_F(Export, AFolderIsWrittenOnlyIfEmptyOrTheSame) {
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

TEST_F(Export, AZipIsReplacedOnlyIfItIsAnUnchangedExport) {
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

TEST_F(Export, RefusesMistakesOnTheCommandLine) {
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

TEST_F(Export, RefusesOnlyTheErrorsThatMatterToTheFormat) {
    make_legacy();
    fs::remove_all(scratch.path() / "p/problem_statement");
    expect_refusal({"p", "--format", "kattis", "--out", "out"}, "there is no statement");
    exported("flat", "out.zip");

    add({{"data/secret/b.ans", "4\n"}});
    expect_refusal({"p", "--format", "flat", "--out", "out.zip"}, "there is no b.in");
    add({{"data/secret/b.in", "2\n"}, {"problem.yaml", "type: scoring\n"}});
    expect_refusal({"p", "--format", "flat", "--out", "out"}, "scoring");
}

TEST_F(Export, RefusesAnInputThatAValidatorRejects) {
    make_legacy();
    add({{"data/secret/a.in", "three\n"}});
    expect_refusal({"p", "--format", "dmoj", "--out", "out"}, "p/data/secret/a.in");
}

TEST_F(Export, NamesAValidatorThatCannotBeRun) {
    make_legacy();
    add({{"input_validators/format.ctd", "INT(1, 9) NEWLINE\n"}});
    EXPECT_THAT(exported("flat"), HasSubstr("warning: p/input_validators/format.ctd"));
}

TEST_F(Export, RefusesAWrongAnswerInASnakePackage) {
    ASSERT_EQ(run({"--format", "kattis", "--out", "p"}).exit_code, 0);
    add({{"data/sample/1.ans", "10\n"}});
    expect_refusal({"p", "--format", "flat", "--out", "out"}, "p/data/sample/1.ans");
}

TEST_F(Export, AFailedWriteLeavesNothing) {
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

TEST_F(Export, CtrlCLeavesNothing) {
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

}  // namespace
}  // namespace cli
