// What the export command makes of a package in each format, and the losses that it tells of.
#include <gmock/gmock.h>

#include "cli/tests/export_fixture.h"
#include "grader/os/text.h"

namespace cli::export_test {
namespace export_test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr const char* snake_package = SOURCE_DIR "/data/snake";
constexpr const char* loud = "WARNING: verdicts may change: ";

using Export = Fixture;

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
    const grader::Problem newer = read_back("p");
    EXPECT_EQ(grader::read_package(scratch.path() / "p").format, "2025-09");
    EXPECT_EQ(newer.metadata.names, (Files{{"en", "Snake"}, {"ko", "뱀"}}));
    EXPECT_EQ(newer.stated.seconds, 1);

    exported("kattis");
    const grader::Problem original = read_back(snake_package);
    const grader::Problem back = read_back();
    EXPECT_EQ(back.metadata.uuid, original.metadata.uuid);
    EXPECT_EQ(back.metadata.sources.at(0).url, original.metadata.sources.at(0).url);
    EXPECT_EQ(back.stated.memory_mib, 128);
    EXPECT_EQ(back.stated.accepted_margin, original.stated.accepted_margin);
    EXPECT_EQ(back.submissions.size(), original.submissions.size());
    for (const char* part : {"data", "problem_statement"}) {
        EXPECT_EQ(files_in(back.folder / part), files_in(original.folder / part));
    }
}

TEST_F(Export, FlatNumbersTheCasesFromOneWithNoGapsOrPadding) {
    ASSERT_EQ(run({"--format", "flat", "--out", "out"}).exit_code, 0);
    Files expected;
    for (const grader::TestCase& each : read_back(snake_package).cases) {
        const std::string number = std::to_string(expected.size() / 2 + 1);
        expected[number + ".in"] = grader::load(each.input);
        expected[number + ".out"] = grader::load(each.answer);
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

    const grader::Problem package = read_back();
    ASSERT_EQ(package.cases.size(), 3U);
    EXPECT_THAT(package.cases[0].checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(package.cases[1].checker_arguments, ElementsAre("case_sensitive"));
    EXPECT_THAT(package.cases[2].checker_arguments,
                ElementsAre("case_sensitive", "float_tolerance", "1e-6"));
    EXPECT_THAT(grader::arguments_for("letters.c", package.cases[2].validator_arguments),
                ElementsAre("small"));
    EXPECT_THAT(grader::arguments_for("digits", package.cases[2].validator_arguments),
                ElementsAre());
    EXPECT_EQ(package.stated.seconds, 1.5);
    EXPECT_EQ(package.stated.accepted_margin, 5);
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

    const grader::Problem package = read_back();
    EXPECT_EQ(package.metadata.names, (Files{{"en", "A & B"}}));
    EXPECT_EQ(package.stated.seconds, 2);
    EXPECT_EQ(package.stated.memory_mib, 64);
    EXPECT_EQ(package.checkers.programs.size(), 1U);
    EXPECT_THAT(package.cases.at(0).checker_arguments, ElementsAre());
    EXPECT_THAT(package.cases.at(1).checker_arguments, ElementsAre("float_tolerance", "1e-3"));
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

TEST_F(Export, ADraftsTestdataYamlIsALoudLossIn2025) {
    make_2025();
    add({{"problem.yaml", grader::replaced(scratch.read("p/problem.yaml"), "2025-09", "2023-07")},
         {"data/sample/testdata.yaml", "output_validator_flags: case_sensitive\n"},
         {"data/sample/test_group.yaml", "output_validator_args: [case_sensitive]\n"}});
    EXPECT_THAT(exported("kattis-2025-09", "superseded"), Not(HasSubstr(loud)));

    add({{"data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6\n"}});
    EXPECT_THAT(exported("kattis-2025-09"),
                HasSubstr(loud + std::string("2025-09 does not read data/secret/testdata.yaml;")));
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
        {{{"data/secret/a.ans", "YES\n"}}, "dmoj", "the package accepts the answers' letters"}};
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

TEST_F(Export, DmojIsToldTheOutputLimitAndWarnsOfAnswersThatRejectThemselves) {
    for (const auto& [flags, answer] :
         Files{{"float_tolerance 1e-6", "INF\n"}, {"space_change_sensitive", "6"}}) {
        fs::remove_all(scratch.path() / "out");
        make_legacy("limits: {output: 2}\nvalidator_flags: " + flags + "\n");
        add({{"data/secret/a.ans", answer}});
        EXPECT_THAT(exported("dmoj"), HasSubstr("DMOJ will reject right outputs"));
        EXPECT_THAT(scratch.read("out/init.yml"), HasSubstr("output_limit_length: 2097152"));
    }
}

TEST_F(Export, DomjudgeGetsAValidatorThatBuildsWithoutItsFolders) {
    make_legacy("validation: custom\n");
    add({{"output_validators/v/a.c", "#include \"lib/code.h\"\nint main() { return code(); }\n"},
         {"output_validators/v/b.c", "int code(void) { return 42; }\n"},
         {"output_validators/v/lib/code.h", "int code(void);\n"}});
    exported("domjudge");
    const fs::path built = fs::directory_iterator(scratch.path() / "out/output_validators")->path();
    EXPECT_FALSE(fs::exists(built / "lib"));
    EXPECT_EQ(
        invoke(
            {.arguments = {"-c", "./build && ./run"}, .directory = built, .program = {"/bin/sh"}})
            .exit_code,
        42);
}

TEST_F(Export, SubtasksGoWhereAJudgeHasThem) {
    make_2025("type: scoring\n");
    fs::remove_all(scratch.path() / "p/data/secret");
    for (const std::string points : {"30", "70"}) {
        const std::string group = "data/secret/" + points;
        add({{group + "/1.in", points + '\n'},
             {group + "/1.ans", "0\n"},
             {group + "/test_group.yaml", "max_score: " + points + '\n'}});
    }
    exported("dmoj");
    EXPECT_THAT(scratch.read("out/init.yml"), testing::ContainsRegex("points: 30.*points: 70"));
    exported("kattis", "legacy");
    EXPECT_EQ(read_back("legacy").type.scoring, true);
    EXPECT_THAT(exported("flat", "flat"), HasSubstr("must be given these besides: scoring"));
}

TEST_F(Export, ALinkedCaseIsCleanedToo) {
    make_legacy();
    add({{"data/secret/a.in", "3\r\n"},
         {"generators/kept.in", "4\r\n"},

         {"data/secret/b.ans", "6\n"},
         {"data/secret/c.ans", "8\n"}});
    fs::create_symlink("a.in", scratch.path() / "p/data/secret/b.in");
    fs::create_symlink("../../generators/kept.in", scratch.path() / "p/data/secret/c.in");
    exported("kattis");
    EXPECT_EQ(scratch.read("out/data/secret/b.in"), "3\n");
    EXPECT_EQ(scratch.read("out/data/secret/c.in"), "4\n");
}

}  // namespace export_test
}  // namespace cli::export_test
