#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <random>

#include "grader/os/text.h"
#include "grader/package/read.h"
#include "grader/package/read/glob.h"
#include "grader/tests/scratch.h"

namespace grader {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using namespace std::string_literals;
using Words = std::vector<std::string>;
using Files = std::map<std::string, std::string>;

// As a file's contents, these stand for no file and for a link.
const std::string absent = "(absent)";
const std::string link_to = "-> ";

const std::string uuid = "uuid: 0b0e7c1e-51a4-4c0e-9d55-3f1f6a7d2b90\n";
const std::string legacy_yaml = uuid + "license: cc0\nauthor: Setters\n";
const std::string new_yaml =
    "problem_format_version: 2025-09\n" + uuid + "license: cc0\ncredits: Setters\nname: Add\n";

Files with(Files files, const Files& changes) {
    for (const auto& [path, bytes] : changes) files[path] = bytes;
    return files;
}

const Files common{{"data/sample/1.in", "1 2\n"},       {"data/sample/1.ans", "3\n"},
                   {"data/secret/a.in", "2 2\n"},       {"data/secret/a.ans", "4\n"},
                   {"input_validators/v.py", "pass\n"}, {"submissions/accepted/a.py", "pass\n"}};

Files legacy(const Files& changes = {}) {
    return with(with(common, {{"problem.yaml", legacy_yaml},
                              {"problem_statement/problem.tex", "\\problemname{Add}\n"}}),
                changes);
}

Files newer(const Files& changes = {}) {
    return with(with(common, {{"problem.yaml", new_yaml}, {"statement/problem.en.md", "Add.\n"}}),
                changes);
}

// More lines start at line 4 and line 6.
Files legacy_with(const std::string& lines) {
    return legacy({{"problem.yaml", legacy_yaml + lines}});
}

Files newer_with(const std::string& lines) {
    return newer({{"problem.yaml", new_yaml + lines}});
}

Files with_rules(const std::string& rules) {
    return newer({{"submissions/submissions.yaml", rules},
                  {"submissions/time_limit_exceeded/slow.py", "pass\n"}});
}

struct Written {
    Scratch scratch;
    fs::path folder = scratch.path() / "add";

    explicit Written(const Files& files) {
        for (const auto& [path, bytes] : files) {
            if (bytes.starts_with(link_to)) {
                fs::create_directories((folder / path).parent_path());
                fs::create_symlink(bytes.substr(link_to.size()), folder / path);
            } else if (bytes != absent) {
                scratch.write("add/" + path, bytes);
            }
        }
    }

    // As in "error unknown-key problem.yaml:4:1; warning ...", after "! " if it cannot be judged.
    std::string findings() const {
        const PackageReading reading = read_package(folder);
        std::string text;
        for (const Finding& each : reading.findings) {
            EXPECT_NE(each.remedy, "") << each.code;
            text += (text.empty() ? "" : "; ") + std::string(name_of(each.severity)) + " " +
                    each.code + " " + fs::path(each.file).lexically_relative(folder).native();
            if (each.line == 0) continue;
            text += ":" + std::to_string(each.line) + ":" + std::to_string(each.column);
        }
        return (reading.can_judge ? "" : "! ") + text;
    }
};

void expect_findings(const std::vector<std::pair<Files, std::string>>& table) {
    for (const auto& [files, findings] : table) EXPECT_EQ(Written(files).findings(), findings);
}

Package package_of(const Files& files) {
    return read_package(Written(files).folder).package;
}

std::string refusal_of(const Files& files) {
    try {
        read_package_for_grading(Written(files).folder);
    } catch (const std::runtime_error& error) {
        return error.what();
    }
    return "";
}

Words names_of(const std::vector<PackageCase>& cases) {
    Words names;
    for (const PackageCase& each : cases) names.push_back(each.test.name);
    return names;
}

// Each as its cases, what is permitted, what is required, and its bound.
Words expectations_of(const Files& files, const std::string& name) {
    Words described;
    for (const PackageSubmission& submission : package_of(files).submissions) {
        if (submission.name != name) continue;
        for (const Expectation& each : submission.expectations) {
            std::string text;
            for (const std::size_t index : each.cases) text += std::to_string(index);
            for (const std::set<Verdict>& verdicts : {each.permitted, each.required}) {
                text += verdicts.size() == 4 ? " any" : " ";
                for (const Verdict verdict : verdicts) {
                    if (verdicts.size() < 4) text += name_of(verdict).front();
                }
            }
            text += Words{"", " lower", " upper"}[static_cast<int>(each.time_bound)];
            described.push_back(text + each.message);
        }
    }
    return described;
}

TEST(Glob, MatchesWithinNamesAndThroughParents) {
    for (const char* pattern : {"secret", "secret/", "*", "*/big-*", "s{ample, ecret}/*{,x}1"}) {
        EXPECT_TRUE(glob_matches(pattern, "secret/big-1")) << pattern;
    }
    for (const char* pattern :
         {"", "sec", "*1", "big-1", "secret/big", "secret/big-1/*", "{a,b}"}) {
        EXPECT_FALSE(glob_matches(pattern, "secret/big-1")) << pattern;
    }
    EXPECT_FALSE(
        glob_matches(replaced(std::string(60, '.'), ".", "*{a,a}") + "b", std::string(200, 'a')));
    for (const char* pattern : {"**", "[ab]", "{a", "a}", "}{", "{a,{b,c}}"}) {
        EXPECT_FALSE(is_valid_glob(pattern)) << pattern;
    }
}

TEST(ReadPackage, FindsNothingInSoundPackages) {
    expect_findings({
        {legacy(), ""},
        {newer(), ""},
        {legacy_with("problem_format_version: legacy-icpc\nlimits:\n"), ""},
        {legacy({{"README.md", "\r\n"}, {".git/a b", ""}, {"data/secret/._a.in", ""}}), ""},
        {newer({{"data/secret/b.in", link_to + "a.in"}, {"data/secret/b.ans", "4\n"}}), ""},
    });
}

TEST(ReadPackage, ChecksProblemYaml) {
    expect_findings({
        {legacy({{"problem.yaml", absent}}), "! error missing-part ."},
        {legacy({{"problem.yaml", "- a\n"}}), "! error bad-value problem.yaml:1:1"},
        {legacy({{"problem.yaml",
                  "\xff\xfe"
                  "a\0"s}}),
         "! error utf-16 problem.yaml:1:1"},
        {legacy_with("name: a: b\n"), "! error yaml-syntax problem.yaml:4:8"},
        {legacy_with("problem_format_version: 3\n"), "! error unknown-version problem.yaml:4:25"},
        {legacy_with("colour: red\n"), "error unknown-key problem.yaml:4:1"},
        {legacy_with("validator_flag: a\n"), "! error unknown-key problem.yaml:4:1"},
        {legacy_with("author: Others\n"), "error duplicate-key problem.yaml:4:1"},
        {legacy_with("limits:\n  memroy: 1\n"), "! error unknown-key problem.yaml:5:3"},
        {legacy_with("limits:\n  memory: 010\n"), "! error bad-value problem.yaml:5:11"},
        {legacy_with("limits:\n  memory: 256MB\n"), "! error bad-value problem.yaml:5:11"},
        {legacy_with("limits:\n  time_limit: 2\n"), "error other-format problem.yaml:5:3"},
        {legacy_with("limits:\nmemory: 64\n"),
         "! error misplaced-key problem.yaml:5:1; error unknown-key problem.yaml:5:1"},
        {legacy_with("validator_flags: float_tolerance\n"), "! error bad-flags problem.yaml:4:18"},
        {legacy_with("validation: default score\n"), "! error bad-value problem.yaml:4:13"},
        {legacy_with("source_url: https://a.example\n"), "error bad-value problem.yaml:4:13"},
        {legacy({{"problem.yaml", uuid + "license: cc by\n"}}),
         "error rights-owner problem.yaml:2:10"},
        {legacy({{"problem.yaml", "license: public domain\nrights_owner: Us\n"}}),
         "warning missing-key problem.yaml; error rights-owner problem.yaml:2:15"},
        {newer_with("validator_flags: a\n"), "! error other-format problem.yaml:6:1"},
        {newer_with("type: [pass-fail, pass-fail]\n"), "! error bad-value problem.yaml:6:19"},
        {newer_with("limits: {time_limit: 1.5}\n"), "warning time-resolution problem.yaml:6:22"},
        {newer_with("limits: {time_limit: 0.3, time_resolution: 0.1}\n"), ""},
        {newer_with("embargo_until: soon\n"), "error bad-value problem.yaml:6:16"},
        {newer({{"problem.yaml", replaced(new_yaml, "2025-09", "2023-07-draft")}}),
         "warning draft-version problem.yaml:1:25"},
    });
    EXPECT_EQ(read_package(Written(legacy_with("keyword: a\n")).folder).findings.at(0).remedy,
              "Did you mean keywords?");
}

TEST(ReadPackage, ChecksTheLayout) {
    const std::string tex = "problem_statement/problem.tex";
    expect_findings({
        {legacy({{"input_validators/v.py", absent}}), "error missing-part ."},
        {legacy({{"input_validators/v.py", absent}, {"input_format_validators/v.py", ""}}),
         "warning old-name input_format_validators"},
        {legacy({{"submissions/accepted/a.py", absent}}), "error missing-part ."},
        {legacy({{"submissions/acepted/b.py", ""}}),
         "warning unknown-folder submissions/acepted/b.py"},
        {legacy({{"submissions/accepted/a.py", std::string(128 * kib + 1, '\n')}}),
         "error code-too-large submissions/accepted/a.py"},
        {legacy({{"output_validater/v.py", ""}}), "warning unknown-folder output_validater"},
        {legacy({{"output_validator/v.py", ""}}), "! error other-format output_validator"},
        {legacy({{"output_validators/v.py", ""}}), "! error validation-mismatch output_validators"},
        {legacy_with("validation: custom\n"), "! error validation-mismatch problem.yaml:4:13"},
        {legacy({{tex, absent}}), "error missing-part ."},
        {legacy({{tex, absent}, {"statement/problem.en.tex", ""}}), "error other-format statement"},
        {legacy({{tex, "% \\problemname{Add}\n"}}), "error problem-name " + tex},
        {legacy({{"problem_statement/problem.en.tex", "\\problemname{Add}\n"}}),
         "error two-statements " + tex},
        {newer({{"statement/problem.ko.md", ""}}), "error problem-name statement/problem.ko.md"},
        {newer({{"statement/problem.md", ""}}), "warning statement-name statement/problem.md"},
    });
}

TEST(ReadPackage, ChecksCasesAndGroups) {
    const Files group{{"data/secret/g/test_group.yaml", ""},
                      {"data/secret/g/1.in", "5\n"},
                      {"data/secret/g/1.ans", "5\n"}};
    expect_findings({
        {legacy({{"data/secret/b.in", "1\n"}}), "! error missing-answer data/secret/b.in"},
        {legacy({{"data/secret/b.ans", "1\n"}}), "error missing-input data/secret/b.ans"},
        {legacy({{"data/secret/b.desc", "1\n"}}), "warning missing-input data/secret/b.desc"},
        {legacy({{"data/secret/b.IN", "1\n"}}), "warning unknown-file data/secret/b.IN"},
        {legacy({{"data/secret/b c.in", "1\n"}}), "warning ignored-name data/secret/b c.in"},
        {legacy({{"data/b.in", "1\n"}}), "error misplaced-case data/b.in"},
        {legacy({{"data/invalid_input/1.in", ""}}), "error other-format data/invalid_input"},
        {legacy({{"data/secret/a.in", "1 2\n"}}), "warning duplicate-case data/secret/a.in"},
        {legacy({{"data/secret/a.in", absent}, {"data/secret/a.ans", absent}}),
         "error missing-part ."},
        {legacy({{"data/testdata.yaml", "range: 0 1\n"}}),
         "error scoring-only data/testdata.yaml:1:1"},
        {with(legacy_with("limits: {output: 1}\n"),
              {{"data/secret/a.ans", std::string(mib + 1, '\n')}}),
         "error answer-too-large data/secret/a.in"},
        {newer({{"data/secret/testdata.yaml", "output_validator_flags: case_sensitive\n"}}),
         "! error other-format data/secret/testdata.yaml"},
        {newer({{"data/secret/a.yaml", "output_validator_args: case_sensitive\n"}}),
         "! error bad-value data/secret/a.yaml:1:24"},
        {newer({{"data/secret/a.yaml", "input_validator_args: {w: [a]}\n"}}),
         "warning matches-nothing data/secret/a.yaml:1:24"},
        {with(newer_with("constants: {c: " + std::string(512 * kib, 'c') + "}\n"),
              {{"data/secret/a.yaml", replaced(std::string(100'000, '.'), ".", "{{c}}")}}),
         "! error yaml-too-large data/secret/a.yaml; "
         "warning no-final-newline data/secret/a.yaml:1:500001"},
        {newer({{"data/secret/testdata.yaml", "# Nothing.\n"}}),
         "warning other-format data/secret/testdata.yaml"},
        {newer(group), "error bad-group data/secret/a.in"},
        {newer({{"data/sample/g/test_group.yaml", ""}}), "error bad-group data/sample/g"},
        {newer({{"data/valid_output/1.in", ""}, {"data/valid_output/1.ans", ""}}),
         "error missing-output data/valid_output/1.in"},
    });
}

TEST(ReadPackage, FollowsOnlyLinksThatStayInside) {
    for (const char* target : {"nowhere", "b", "..", "../../..", "../../.hidden"}) {
        const Files files = legacy({{"data/secret/b", link_to + target}, {".hidden", ""}});
        EXPECT_EQ(Written(files).findings(), "! error bad-link data/secret/b") << target;
    }
    const Written piped(legacy());
    ASSERT_EQ(::mkfifo((piped.folder / "data/secret/b.in").c_str(), 0600), 0);
    EXPECT_EQ(piped.findings(), "! error special-file data/secret/b.in");
}

TEST(ReadPackage, PlacesFaultsOfText) {
    const std::string file = "data/secret/a.in";
    expect_findings({
        {legacy({{file, "1\n한글\r\n3\r\n"}}), "warning crlf " + file + ":2:3"},
        {legacy({{file, "1\r2\n"}}), "warning cr " + file + ":1:2"},
        {legacy({{file, "1\n22"}}), "warning no-final-newline " + file + ":2:3"},
        {legacy({{file,
                  "\xef\xbb\xbf"
                  "1\n"}}),
         "warning bom " + file + ":1:1"},
        {legacy({{file, "a\xc7\xd1\n"}}), "warning not-utf-8 " + file + ":1:2"},
        {legacy({{file,
                  "\xff\xfe"
                  "1\0"s}}),
         "! error utf-16 " + file + ":1:1"},
        {legacy({{"problem.yaml", "\xef\xbb\xbf" + replaced(legacy_yaml, "\n", "\r\n")}}),
         "warning bom problem.yaml:1:1; warning crlf problem.yaml:1:43"},
    });
    // Across the end of a block.
    for (std::size_t lines = 256 * kib - 6; lines <= 256 * kib; ++lines) {
        EXPECT_EQ(Written(legacy({{file, std::string(lines, '\n') + "😀\r\n"}})).findings(),
                  "warning crlf " + file + ":" + std::to_string(lines + 1) + ":2");
    }
}

TEST(ReadPackage, NamesWhatCannotBeJudged) {
    const std::vector<std::pair<Files, std::string>> table{
        {legacy_with("type: scoring\n"), "scoring"},
        {legacy_with("validation: custom interactive\n"), "interactive"},
        {legacy({{"include/cpp/a.h", ""}}), "included code"},
        {legacy({{"data/testdata.yaml", "grading: custom\n"}}), "a custom grader"},
        {legacy({{"data/testdata.yaml", "grader_flags: ignore_sample\n"}}),
         "the grader flag ignore_sample"},
        {newer_with("type: [pass-fail, multi-pass]\n"), "multi-pass"},
        {newer_with("type: submit-answer\n"), "submit-answer"},
        {newer_with("allow_file_writing: true\n"), "allow_file_writing"},
        {newer({{"data/secret/a.files/x", ""}}), "a case's .files folder"},
    };
    for (const auto& [files, feature] : table) {
        EXPECT_THAT(package_of(files).unsupported, ElementsAre(feature));
        EXPECT_THAT(Written(files).findings(), HasSubstr("error not-checked"));
        EXPECT_THAT(refusal_of(files), HasSubstr(feature));
    }
}

TEST(ReadPackage, ReadsALegacyPackage) {
    const Package package = package_of(legacy({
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
    EXPECT_EQ(package.limits.seconds, 1.5);
    EXPECT_EQ(package.limits.memory_mib, 64);
    EXPECT_EQ(package.limits.accepted_margin, 3);
    EXPECT_EQ(package.limits.validation.cpu_seconds, 5);
    ASSERT_EQ(names_of(package.cases), (Words{"sample/1", "secret/10", "secret/9/x", "secret/a"}));
    EXPECT_EQ(package.cases[0].test.checker_arguments, Words{"case_sensitive"});
    EXPECT_EQ(package.cases[2].test.checker_arguments,
              (Words{"case_sensitive", "float_tolerance", "1e-6"}));
    EXPECT_EQ(package.cases[2].input_validator_arguments.at(""), Words{"n=1"});

    const Files ini = legacy({{"domjudge-problem.ini", "name = Add\ntimelimit = '2' ; s\n"}});
    EXPECT_EQ(package_of(ini).limits.seconds, 2);
    EXPECT_EQ(Written(with(ini, {{".timelimit", "3\n"}})).findings(),
              "! error two-time-limits .timelimit:1:1");
}

TEST(ReadPackage, ReadsA202509Package) {
    const Package package = package_of(newer({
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
    EXPECT_EQ(package.metadata.constants.at("e.loose"), "0.1");
    EXPECT_EQ(package.limits.accepted_margin, 2);
    EXPECT_EQ(package.limits.too_slow_margin, 1.5);
    ASSERT_EQ(names_of(package.cases), (Words{"sample/1", "secret/a", "secret/b"}));
    EXPECT_EQ(package.cases[1].test.checker_arguments, (Words{"float_tolerance", "1e-6"}));
    EXPECT_EQ(package.cases[2].test.checker_arguments, Words{});
    EXPECT_EQ(package.cases[2].test.arguments, (Words{"x", "010"}));
    EXPECT_EQ(package.cases[2].input_validator_arguments.at("v"), Words{"big"});
    EXPECT_EQ(names_of(package.invalid_inputs), Words{"invalid_input/1"});
    ASSERT_EQ(package.output_cases.size(), 2U);
    EXPECT_FALSE(package.output_cases[0].valid);
    EXPECT_TRUE(package.output_cases[1].valid);
}

TEST(ReadPackage, GivesEachSubmissionItsRules) {
    const std::string slow = "time_limit_exceeded/slow.py";
    const Files wrong{{"submissions/" + slow, ""}, {"submissions/wrong_answer/w.py", ""}};
    EXPECT_EQ(expectations_of(legacy(wrong), slow), Words{"01 AWT T upper"});
    EXPECT_EQ(expectations_of(newer(wrong), slow), Words{"01 AT T upper"});
    EXPECT_EQ(expectations_of(legacy(wrong), "wrong_answer/w.py"), Words{"01 AW W"});
    EXPECT_EQ(expectations_of(newer(wrong), "wrong_answer/w.py"), Words{"01 AW W lower"});

    const std::map<std::string, Words> table{
        {"time_limit_exceeded: {permitted: [AC, WA, TLE]}", {"01 AWT T upper"}},
        {"time_limit_exceeded: {use_for_time_limit: false}", {"01 AT T"}},
        {"time_limit_exceeded/*: {message: '!'}", {"01 AT T upper", "01 any any!"}},
        {"'*/{slow,x}.py': {sample: {permitted: [AC]}}",
         {"01 AT T upper", "01 any any", "0 A any lower"}},
        {"time_limit_exceeded: {secret/*: {use_for_time_limit: upper}}",
         {"01 AT T upper", "1 any any", "1 any T upper"}},
    };
    for (const auto& [rules, expected] : table) {
        EXPECT_EQ(expectations_of(with_rules(rules), slow), expected) << rules;
    }
}

TEST(ReadPackage, ChecksSubmissionsYaml) {
    const std::string file = " submissions/submissions.yaml";
    expect_findings({
        {with_rules("accepted/*: {permitted: [WA]}\n"),
         "error contradictory-rules" + file + ":1:1"},
        {with_rules("accepted: {required: [TLE]}\n"), "error contradictory-rules" + file + ":1:1"},
        {with_rules("accepted: {permitted: [MLE]}\n"), "error bad-value" + file + ":1:24"},
        {with_rules("accepted: {permited: [AC]}\n"), "error unknown-key" + file + ":1:12"},
        {with_rules("accepted/b.py: {}\n"), "warning matches-nothing" + file + ":1:1"},
        {with_rules("accepted: {secret/z: {}}\n"), "warning matches-nothing" + file + ":1:12"},
        {with_rules("accepted/**: {}\n"), "error bad-pattern" + file + ":1:1"},
        {with_rules("accepted: {use_for_time_limit: false}\n"), "error no-lower-bound" + file},
        {with_rules("accepted: {language: python3, entrypoint: a.py}\n"), ""},
        {with_rules("accepted: {language: python2}\n"),
         "warning not-checked submissions/accepted/a.py"},
    });
}

TEST(ReadPackage, SurvivesMangledYaml) {
    const Files sound = with(with_rules("accepted: &a\n  sample: {permitted: [AC]}\n'*': *a\n"),
                             {{"data/secret/a.yaml", "input_validator_args: {v: [a]}\n"}});
    const Written written(sound);
    const std::string_view signs = "{}[]:,-*&!|>'\"#%?\n\t <";
    std::mt19937 random(1);
    for (const char* file :
         {"problem.yaml", "submissions/submissions.yaml", "data/secret/a.yaml"}) {
        for (int round = 0; round < 150; ++round) {
            std::string bytes = sound.at(file);
            for (int edit = 0; edit < 3; ++edit) {
                const std::size_t at = random() % bytes.size();
                bytes[at] = signs[random() % signs.size()];
            }
            write_file(written.folder / file, bytes);
            EXPECT_NO_THROW(written.findings()) << bytes;
        }
        write_file(written.folder / file, sound.at(file));
    }
}

TEST(ReadPackageForGrading, NeedsOnlyProblemYamlAndData) {
    const Files bare{
        {"problem.yaml", ""}, {"data/secret/1.in", "1\r\n"}, {"data/secret/1.out", "1"}};
    Words warnings;
    const Package package = read_package_for_grading(Written(bare).folder, &warnings);
    EXPECT_EQ(package.cases.at(0).test.answer.file.filename(), "1.out");
    EXPECT_EQ(warnings, Words{});

    const Written untidy(with(bare, {{"problem.yaml", "colour: red\nlimits: {time_limit: 2}\n"},
                                     {"data/secret/2 a.in", ""},
                                     {"data/secret/2 a.ans", ""},
                                     {"data/invalid_input/1.in", ""},
                                     {"submissions/a", link_to + "nowhere"}}));
    const Package lenient = read_package_for_grading(untidy.folder, &warnings);
    EXPECT_EQ(lenient.limits.seconds, 2);
    EXPECT_EQ(names_of(lenient.cases), Words{"secret/1"});
    EXPECT_THAT(warnings, testing::UnorderedElementsAre(HasSubstr("2 a.ans: left out"),
                                                        HasSubstr("unknown key colour"),
                                                        HasSubstr("limits.time_limit")));

    EXPECT_THAT(refusal_of(with(bare, {{"problem.yaml", "limits:\n  memroy: 64\n"}})),
                HasSubstr("problem.yaml:2:3: unknown key limits.memroy. Did you mean memory?"));
    EXPECT_THAT(refusal_of(with(bare, {{"data/secret/2.in", ""}})), HasSubstr("no 2.ans"));
    EXPECT_THAT(refusal_of({{"problem.yaml", ""}}), HasSubstr("no cases"));
}

}  // namespace
}  // namespace grader
