// What reading a package finds wrong with its files.
#include <sys/stat.h>

#include <random>

#include "grader/os/text.h"
#include "grader/tests/package_files.h"

namespace grader::package_test {
namespace package_findings_test {

using namespace std::string_literals;

TEST(ReadPackage, FindsNothingInSoundPackages) {
    expect_findings({
        {legacy(), ""},
        {newer(), ""},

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
        // As to PyYAML, this is octal.
        {legacy_with("limits:\n  memory: 010\n"), ""},
        {legacy_with("problem_format_version: legacy-icpc\n"),
         "warning not-checked problem.yaml:4:25"},
        {legacy_with("limits:\n"), "error bad-value problem.yaml:5:1"},
        {legacy_with("limits:\n  memory: 256MB\n"), "! error bad-value problem.yaml:5:11"},
        {legacy_with("limits:\n  time_limit: 2\n"), "error other-format problem.yaml:5:3"},
        {legacy_with("limits:\nmemory: 64\n"),
         "! error bad-value problem.yaml:5:1; error misplaced-key problem.yaml:5:1; error "
         "unknown-key problem.yaml:5:1"},
        {legacy_with("validator_flags: float_tolerance\n"), "! error bad-flags problem.yaml:4:18"},
        {legacy_with("validation: default score\n"), "! error bad-value problem.yaml:4:13"},
        {legacy_with("source_url: https://a.example\n"), "error bad-value problem.yaml:4:13"},
        {legacy({{"problem.yaml", uuid + "license: cc by\n"}}),
         "error rights-owner problem.yaml:2:10"},
        {legacy({{"problem.yaml", "license: public domain\nrights_owner: Us\n"}}),
         "warning missing-key problem.yaml; error rights-owner problem.yaml:2:15"},
        {newer_with("validator_flags: case_sensitive\n"), "error other-format problem.yaml:6:1"},
        {newer_with("type: [pass-fail, pass-fail]\n"), "! error bad-value problem.yaml:6:19"},
        {newer_with("limits: {time_limit: 1.5}\n"), "error time-resolution problem.yaml:6:22"},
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
        {legacy({{"submissions/acepted/b.py", ""}}), "error not-checked submissions/acepted/b.py"},
        {legacy({{"submissions/accepted/a.py", std::string(128 * kib + 1, '\n')}}),
         "error code-too-large submissions/accepted/a.py"},
        {legacy({{"output_validater/v.py", ""}}), "! error unknown-folder output_validater"},
        {legacy({{"output_validator/v.py", ""}}),
         "error other-format output_validator; error validation-mismatch output_validator"},
        {legacy({{"output_validators/v.py", ""}}),
         "error validation-mismatch output_validators/v.py"},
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
        {legacy({{"data/secret/b.in", "1\n"}}), "error missing-answer data/secret/b.in"},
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
         "error other-format data/secret/testdata.yaml"},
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
        EXPECT_EQ(Written(files).findings(), "error bad-link data/secret/b") << target;
    }
    const Written piped(legacy());
    ASSERT_EQ(::mkfifo((piped.folder / "data/secret/b.in").c_str(), 0600), 0);
    EXPECT_EQ(piped.findings(), "error special-file data/secret/b.in");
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

TEST(PackageFindings, ALimitOrFlagThatWouldBeLostStopsJudging) {
    for (const std::string key : {"timelimit", "TimeLimit", "memory_limit", "float_tolerance"}) {
        EXPECT_EQ(Written(legacy_with(key + ": 3\n")).findings(),
                  "! error unknown-key problem.yaml:4:1");
    }
    for (const char* line : {"TIMELIMIT = 3", "time_limit = 3", "timelimit: 3", "timelimit 3"}) {
        EXPECT_EQ(Written(legacy({{"domjudge-problem.ini", line}})).findings(),
                  "! error unknown-key domjudge-problem.ini:1:1");
    }
    expect_findings({
        {legacy({{"data/testdata.yaml", "case_sensitive: true\n"}}),
         "! error unknown-key data/testdata.yaml:1:1"},
        {legacy({{"domjudge-problem.ini", "; timelimit = 3\nname = timelimit: 3\n\n"}}), ""},
        {with(legacy_with("timelimit: 2\n"), {{".timelimit", "2\n"}}),
         "error unknown-key problem.yaml:4:1"},
        {legacy_with("float_tolerance: 1\nvalidator_flags: float_tolerance 1\n"),
         "error unknown-key problem.yaml:4:1"},
        {legacy({{"domjudge-problem.ini", "time_limit = 2\ntimelimit = 2\n"}}),
         "warning unknown-key domjudge-problem.ini:1:1"},
        {legacy({{".timelimit", "\n"}}), "warning bad-value .timelimit"},
        {legacy_with("title: Add\n"), "error unknown-key problem.yaml:4:1"},
        {legacy({{"problem.yaml", link_to + "problem.yaml"}}), "! error bad-link problem.yaml"},
    });
}

}  // namespace package_findings_test
}  // namespace grader::package_test
