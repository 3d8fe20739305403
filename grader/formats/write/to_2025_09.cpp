// The 2025-09 format, from a package in either.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "grader/formats/formats.h"
#include "grader/formats/write/shared_files.h"
#include "grader/formats/write/subtasks.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string timing_lines(const Problem& package) {
    const StatedLimits& limits = package.stated;
    std::string lines;
    if (limits.seconds) {
        lines += fmt::format("  time_limit: {}\n", *limits.seconds);
        if (*limits.seconds != std::floor(*limits.seconds)) {
            lines += fmt::format("  time_resolution: {}\n", *limits.seconds);
        }
    }
    // The defaults differ between the formats.
    return lines +
           fmt::format("  time_multipliers:\n    ac_to_time_limit: {}\n    time_limit_to_tle: {}\n",
                       limits.accepted_margin, limits.too_slow_margin);
}

std::string problem_yaml(const Problem& package, const YamlNode& old) {
    const Metadata& metadata = package.metadata;
    std::string yaml = "problem_format_version: 2025-09\nname:\n";
    for (const auto& [language, name] : metadata.names) {
        yaml += yaml_line("  " + yaml_text(language), name);
    }
    if (package.type.scoring || package.type.interactive) {
        yaml += fmt::format("type: [{}{}]\n", package.type.scoring ? "scoring" : "pass-fail",
                            package.type.interactive ? ", interactive" : "");
    }
    yaml += yaml_line("uuid", uuid_of(package));
    if (!metadata.authors.empty()) {
        yaml += fmt::format("credits:\n  authors: {}\n", yaml_list(metadata.authors));
    }
    if (!metadata.sources.empty() && !metadata.sources[0].name.empty()) {
        const Source& source = metadata.sources[0];
        yaml += "source:\n" + yaml_line("  name", source.name) + yaml_line("  url", source.url);
    }
    yaml += yaml_line("license", metadata.license);
    yaml += yaml_line("rights_owner", metadata.rights_owner);
    if (!metadata.keywords.empty()) {
        yaml += fmt::format("keywords: {}\n", yaml_list(metadata.keywords));
    }
    return yaml + "limits:\n" + timing_lines(package) + common_limits(old);
}

void add_statements(Export& result, const Reading& reading) {
    for (const std::string& path : files_in(reading, "problem_statement")) {
        std::string name = path.substr(path.find('/') + 1);
        if (name == "problem.tex" || name == "problem.pdf") name = replaced(name, ".", ".en.");
        result.copy("statement/" + name, reading.problem.folder / path);
    }
}

// The lines of test_group.yaml, or of the case's own file, that give validators their arguments.
std::string argument_lines(const Problem& package, const TestCase& each) {
    std::string lines;
    for (const fs::path& validator : package.validators) {
        const Words arguments = arguments_for(validator, each.validator_arguments);
        if (arguments.empty()) continue;
        if (lines.empty()) lines = "input_validator_args:\n";
        // With the extension, which is how BAPCtools names it.
        lines += fmt::format("  {}: {}\n", yaml_text(validator.filename()), yaml_list(arguments));
    }
    if (each.checker_arguments.empty()) return lines;
    return lines + fmt::format("output_validator_args: {}\n", yaml_list(each.checker_arguments));
}

std::string annotation_lines(Export& result, const Reading& reading, const TestCase& test) {
    std::string lines;
    for (const auto& [key, ending] : {std::pair{"description", ".desc"}, {"hint", ".hint"}}) {
        const std::string path = "data/" + test.name + ending;
        const fs::path file = reading.problem.folder / path;
        // Escapes can make the text several times as long.
        if (!has_file(reading, path) || fs::file_size(file) > max_yaml_bytes / 16) continue;
        std::string text = load({.file = file});
        text.erase(text.find_last_not_of('\n') + 1);
        lines += yaml_line(key, text);
        result.carried.insert(file);
    }
    return lines;
}

// Legacy groups nest and may stand beside cases, which 2025-09 groups may not. So they become
// plain folders, and where their settings differ each case states its own.
void add_cases(Export& result, const Reading& reading) {
    const Problem& package = reading.problem;
    const auto top_of = [](const TestCase& test) { return pieces_of(test.name, "/")[0]; };
    std::map<std::string, std::set<std::string>> settings;
    for (const TestCase& each : package.cases) {
        settings[top_of(each)].insert(argument_lines(package, each));
    }
    for (const auto& [top, kinds] : settings) {
        if (kinds.size() > 1 || kinds.begin()->empty()) continue;
        result.write("data/" + top + "/test_group.yaml", *kinds.begin());
    }
    bool has_groups = false;
    for (const TestCase& each : package.cases) {
        copy_case(result, reading, each);
        std::string lines = annotation_lines(result, reading, each);
        if (settings[top_of(each)].size() > 1) lines += argument_lines(package, each);
        if (!lines.empty()) result.write("data/" + each.name + ".yaml", lines);
        has_groups = has_groups || pieces_of(each.name, "/").size() > 2;
    }
    // What they say has been written anew, so they are no loss.
    for (const std::string& path : files_in(reading, "data")) {
        if (path.ends_with("/testdata.yaml")) result.carried.insert(package.folder / path);
    }
    copy_shown_dialogues(result, reading);
    if (has_groups && !package.type.scoring)
        result.notes.emplace_back("groups of cases become plain folders");
}

void add_scoring(Export& result, const Problem& package) {
    const std::vector<Subtask> subtasks = subtasks_of(package);
    double total = 0;
    for (const auto& [group, points, is_whole] : subtasks) {
        if (points != std::round(points) || pieces_of(group->name, "/").size() > 2) {
            throw std::runtime_error(
                fmt::format("nothing was exported, since a group of 2025-09 lies directly in "
                            "secret and is worth a whole number, unlike {}",
                            group->name));
        }
        total += points;
        add_lines(result, "data/" + group->name + "/test_group.yaml",
                  fmt::format("max_score: {:.0f}\nscore_aggregation: {}\n", points,
                              is_whole ? "pass-fail" : "sum"));
    }
    if (subtasks.empty()) return;
    const std::string settings = "data/secret/test_group.yaml";
    if (subtasks[0].group->name != "secret")
        add_lines(result, settings, fmt::format("max_score: {:.0f}\n", total));
    if (!package.groups[0].ignores_sample && package.groups[1].name == "sample")
        add_lines(result, settings, "require_pass: sample\n");
}

bool is_python_2(const Reading& reading, const Submission& submission) {
    const Words files = files_in(reading, "submissions/" + submission.name);
    return std::any_of(files.begin(), files.end(), [&](const std::string& path) {
        const std::string start = first_bytes(reading.problem.folder / path, 200);
        return path.ends_with(".py") && start.starts_with("#!") &&
               start.find("python2") < start.find('\n');
    });
}

void add_submissions(Export& result, const Reading& reading) {
    // These keep each folder's legacy meaning, which is looser.
    const std::map<std::string, std::string> folder_rules{
        {"wrong_answer", reading.problem.type.scoring ? "permitted: [AC, WA, TLE, RTE]"
                                                      : "use_for_time_limit: false"},
        {"partially_accepted", "permitted: [AC, WA, TLE, RTE]"},
        {"time_limit_exceeded", "permitted: [AC, WA, TLE]"},
        {"run_time_error", "permitted: [AC, WA, TLE, RTE]"}};
    std::map<std::string, std::string> rules;
    for (const Submission& submission : reading.problem.submissions) {
        const std::string path = "submissions/" + submission.name;
        copy_as(result, reading, path, path);
        const auto rule = folder_rules.find(pieces_of(submission.name, "/")[0]);
        if (rule != folder_rules.end()) rules.insert(*rule);
        if (is_python_2(reading, submission)) rules[submission.name] = "language: python2";
    }
    std::string yaml;
    for (const auto& [pattern, rule] : rules) yaml += fmt::format("{}:\n  {}\n", pattern, rule);
    if (!yaml.empty()) result.write("submissions/submissions.yaml", yaml);
}

// A draft may keep a folder's settings in testdata.yaml, which the final format passes over.
void warn_of_draft_settings(Export& result, const Reading& reading) {
    const YamlNode problem = take_yaml(result, reading, "problem.yaml");
    if (problem["problem_format_version"].text == "2025-09") return;
    Words unread;
    for (const std::string& path : files_in(reading, "data")) {
        if (!path.ends_with("/testdata.yaml")) continue;
        const fs::path successor = fs::path(path).replace_filename("test_group.yaml");
        if (!has_file(reading, successor)) unread.push_back(path);
    }
    if (unread.empty()) return;
    result.warnings.push_back(fmt::format(
        "2025-09 does not read {}; move the settings to test_group.yaml", some_of(unread)));
}

Export copied_as_2025_09(const Reading& reading) {
    Export result =
        same_format(reading,
                    {"statement", "attachments", "solution", "data", "generators", "submissions",
                     "input_validators", "answer_validators", "output_validator", "include",
                     "input_visualizer", "output_visualizer"},
                    "2025-09");
    // A draft may have these, and 2025-09 would refuse them or judge otherwise.
    for (const char* key : {"validation", "validator_flags", "author", "source_url", "grading"}) {
        if (reading.problem.metadata.keys.contains(key))
            throw std::runtime_error(
                fmt::format("nothing was exported, since 2025-09 has no key {}; 'snakejudge check' "
                            "says what takes its place",
                            key));
    }
    if (files_in(reading, "output_validator").empty())
        copy_one_output_validator(result, reading, "output_validator");
    if (files_in(reading, "statement").empty()) add_statements(result, reading);
    warn_of_draft_settings(result, reading);
    if (const auto seconds = reading.problem.stated.seconds;
        seconds && !reading.problem.metadata.keys.contains("limits.time_limit")) {
        result.warnings.push_back(
            fmt::format("2025-09 reads the time limit only from problem.yaml; add \"time_limit: "
                        "{:g}\" under limits",
                        *seconds));
    }
    return result;
}

}  // namespace

Export as_kattis_2025_09(const Reading& reading) {
    const Problem& package = reading.problem;
    if (reading.format == newer_format) {
        Export result = copied_as_2025_09(reading);
        adapt_testlib_programs(result, reading, false);
        return result;
    }
    if (reading.format != legacy_format) {
        // By way of the legacy format, which the rest of this file reads.
        const Export legacy = as_kattis_legacy(reading);
        const auto folder = std::make_shared<TemporaryFolder>();
        save_export(legacy, folder->path() / "package");
        Export result = as_kattis_2025_09(read_package(folder->path() / "package"));
        result.warnings.insert(result.warnings.end(), legacy.warnings.begin(),
                               legacy.warnings.end());
        result.carried = legacy.carried;
        result.temporary = folder;
        return result;
    }
    refuse_all_but(reading, {"scoring", "interaction", "included code"});
    Export result;
    result.write("problem.yaml", problem_yaml(package, take_yaml(result, reading, "problem.yaml")));
    result.carried.insert(package.folder / ".timelimit");
    if (package.metadata.uuid.empty()) {
        result.notes.push_back("the format needs a uuid; to keep this one, add to problem.yaml " +
                               fmt::format("\"uuid: {}\"", uuid_of(package)));
    }
    add_statements(result, reading);
    add_cases(result, reading);
    add_scoring(result, package);
    add_submissions(result, reading);
    for (const char* folder : {"include", "answer_validators"})
        copy_as(result, reading, folder, folder);
    copy_input_validators(result, reading);
    copy_one_output_validator(result, reading, "output_validator");
    adapt_testlib_programs(result, reading, false);
    copy_as(result, reading, "attachments", "attachments");
    return result;
}

}  // namespace grader
