// What a package is read as, and what grading takes of it or refuses.
#include <gmock/gmock.h>

#include "grader/tests/package_files.h"

namespace grader::package_test {
namespace package_read_test {

using testing::ElementsAre;
using testing::HasSubstr;

std::string refusal_of(const Files& files) {
    try {
        read_for_grading(Written(files).folder);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

Words names_of(const std::vector<TestCase>& cases) {
    Words names;
    for (const TestCase& each : cases) names.push_back(each.name);
    return names;
}

TEST(ReadPackage, NamesWhatCannotBeJudged) {
    const std::vector<std::pair<Files, std::string>> table{
        {newer_with("type: submit-answer\n"), "submit-answer"},
    };
    for (const auto& [files, feature] : table) {
        EXPECT_THAT(package_of(files).unsupported, ElementsAre(feature));
        EXPECT_THAT(Written(files).findings(), HasSubstr("error not-checked"));
        EXPECT_THAT(refusal_of(files), HasSubstr(feature));
    }
}

TEST(ReadPackage, ReadsALegacyPackage) {
    const Problem package = package_of(legacy({
        {"problem.yaml",
         "author: A, B and C\nvalidator_flags: case_sensitive\n"
         "limits: {memory: 64, time_multiplier: 3, validation_time: 5}\n"},
        {".timelimit", "1.5\r\n"},
        {"problem_statement/problem.ko.tex", "\\problemname{$x$}\n%% plainproblemname: 합\n"},
        {"data/testdata.yaml", "input_validator_flags: n=1\n"},
        {"data/secret/testdata.yaml", "output_validator_flags: float_tolerance 1e-6\n"},
        {"data/secret/9/x.in", "9\n"},
        {"data/secret/9/x.ans", "9\n"},
        {"data/secret/10.in", "10\n"},
        {"data/secret/10.ans", "10\n"},
    }));
    EXPECT_THAT(package.metadata.authors, ElementsAre("A", "B", "C"));
    EXPECT_EQ(package.metadata.names, (Files{{"en", "Add"}, {"ko", "합"}}));
    EXPECT_EQ(package.stated.seconds, 1.5);
    EXPECT_EQ(package.stated.memory_mib, 64);
    EXPECT_EQ(package.stated.accepted_margin, 3);
    EXPECT_EQ(package.checkers.limits.cpu_seconds, 5);
    ASSERT_EQ(names_of(package.cases), (Words{"sample/1", "secret/10", "secret/9/x", "secret/a"}));
    EXPECT_EQ(package.cases[0].checker_arguments, Words{"case_sensitive"});
    EXPECT_EQ(package.cases[2].checker_arguments,
              (Words{"case_sensitive", "float_tolerance", "1e-6"}));
    EXPECT_EQ(package.cases[2].validator_arguments.at(""), Words{"n=1"});

    const Files ini = legacy({{"domjudge-problem.ini", "name = Add\ntimelimit = '2' ; s\n"}});
    EXPECT_EQ(package_of(ini).stated.seconds, 2);
    EXPECT_EQ(Written(with(ini, {{".timelimit", "3\n"}})).findings(),
              "! error two-time-limits .timelimit:1:1");
}

TEST(ReadPackage, ReadsA202509Package) {
    const Problem package = package_of(newer({
        {"problem.yaml", new_yaml + "constants: {e: {value: 1e-6, loose: 0.1}}\n"},
        {"data/secret/test_group.yaml",
         "output_validator_args: [float_tolerance, {{e}}]\ninput_validator_args: {v: [big]}\n"},
        {"data/secret/b.in", ""},
        {"data/secret/b.ans", ""},
        {"data/secret/b.yaml", "args: [x, 010]\noutput_validator_args: []\n"},
        {"data/sample/1.out", "3\n"},
        {"data/invalid_input/1.in", ""},
        {"data/invalid_output/1.in", ""},
        {"data/invalid_output/1.ans", ""},
        {"data/invalid_output/1.out", ""},
    }));
    EXPECT_EQ(package.rules.constants.at("e.loose"), "0.1");
    EXPECT_EQ(package.stated.accepted_margin, 2);
    EXPECT_EQ(package.stated.too_slow_margin, 1.5);
    ASSERT_EQ(names_of(package.cases), (Words{"sample/1", "secret/a", "secret/b"}));
    EXPECT_EQ(package.cases[1].checker_arguments, (Words{"float_tolerance", "1e-6"}));
    EXPECT_EQ(package.cases[2].checker_arguments, Words{});
    EXPECT_EQ(package.cases[2].arguments, (Words{"x", "010"}));
    EXPECT_EQ(package.cases[2].validator_arguments.at("v"), Words{"big"});
    EXPECT_EQ(names_of(package.invalid_inputs), Words{"invalid_input/1"});
    ASSERT_EQ(package.output_cases.size(), 2U);
    EXPECT_FALSE(package.output_cases[0].valid);
    EXPECT_TRUE(package.output_cases[1].valid);
}

TEST(ReadPackageForGrading, NeedsOnlyProblemYamlAndData) {
    const Files bare{
        {"problem.yaml", ""}, {"data/secret/1.in", "1\r\n"}, {"data/secret/1.out", "1"}};
    const Problem package = read_for_grading(Written(bare).folder);
    EXPECT_EQ(package.cases.at(0).answer.file.filename(), "1.out");
    EXPECT_THAT(package.warnings, testing::ElementsAre(HasSubstr("reading CRLF as LF")));

    const Written untidy(with(bare, {{"problem.yaml", "colour: red\nlimits: {time_limit: 2}\n"},
                                     {"data/secret/2 a.in", ""},
                                     {"data/secret/2 a.ans", ""},
                                     {"data/invalid_input/1.in", ""},
                                     {"submissions/a", link_to + "nowhere"}}));
    const Problem lenient = read_for_grading(untidy.folder);
    EXPECT_EQ(lenient.stated.seconds, 2);
    EXPECT_EQ(names_of(lenient.cases), Words{"secret/1"});
    EXPECT_THAT(lenient.warnings,
                testing::UnorderedElementsAre(HasSubstr("CRLF"), HasSubstr("2 a.ans: left out"),
                                              HasSubstr("unknown key colour"),
                                              HasSubstr("limits.time_limit")));

    EXPECT_THAT(refusal_of(with(bare, {{"problem.yaml", "limits:\n  memroy: 64\n"}})),
                HasSubstr("problem.yaml:2:3: unknown key limits.memroy. Did you mean memory?"));
    EXPECT_THAT(refusal_of(with(bare, {{"data/secret/2.in", ""}})), HasSubstr("no 2.ans"));
    EXPECT_THAT(refusal_of({{"problem.yaml", ""}}), HasSubstr("no cases"));
}

TEST(ReadPackage, SettingsMeanWhatTheyMeanToTheirOwnTools) {
    EXPECT_EQ(
        package_of(legacy({{"domjudge-problem.ini", "name = a\rtimelimit = 3\r"}})).stated.seconds,
        3);
    const std::map<std::string, std::string> constants{{"a", "1000000"}, {"b", "16"},  {"c", "10"},
                                                       {"d", "1_0"},     {"e", "1e9"}, {"f", "-5"},
                                                       {"g", "face"}};
    EXPECT_EQ(
        package_of(
            newer_with(
                "constants: {a: 1_000_000, b: 0x10, c: 010, d: '1_0', e: 1e9, f: -5, g: face}\n"))
            .rules.constants,
        constants);
    const Files twice = with(
        legacy_with("validator_flags: float_tolerance 1\n"),
        {{"data/secret/testdata.yaml", "output_validator_flags: float_relative_tolerance 2\n"}});
    EXPECT_EQ(package_of(twice).cases[1].checker_arguments,
              (Words{"float_absolute_tolerance", "1", "float_relative_tolerance", "2"}));
    const Files noted =
        with(legacy_with("validation: custom\n"),
             {{"output_validators/v.py", "pass\n"}, {"output_validators/notes.txt", "Hm.\n"}});
    EXPECT_EQ(package_of(noted).checkers.programs.size(), 1);
    expect_findings({
        {legacy({{"problem_statement/problem.tex", "\\problemname{  }\n"}}),
         "error problem-name problem_statement/problem.tex"},
        {legacy({{"data/secret/testdata.yaml", "grader_flags: no_errors\n"}}), ""},
        {legacy({{"data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n"}}),
         "error bad-group data/sample; error bad-group data/secret"},
        {with(newer_with("type: scoring\n"), {{"data/sample/test_group.yaml", "max_score: 5\n"}}),
         "error bad-group data/sample/test_group.yaml:1:1"},
    });
}

}  // namespace package_read_test
}  // namespace grader::package_test
