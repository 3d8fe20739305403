// The legacy format, and DOMjudge's use of it, from a package in either format.
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "grader/compile/folder.h"
#include "grader/compile/language.h"
#include "grader/formats/formats.h"
#include "grader/formats/write/export.h"
#include "grader/formats/write/shared_files.h"
#include "grader/formats/write/subtasks.h"
#include "grader/judge/result.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A package's programs, in the form that DOMjudge's importer needs.

const std::string validator_folder = "output_validators/validator/";

// The lines that make `run` from the sources, or nothing for a language that a judgehost may lack.
std::string commands_to_build(const BuildFiles& files) {
    const Languages languages = languages_with({});
    const auto is_source = [&](const auto& file) { return language_of(languages, file.first); };
    const auto first = std::ranges::find_if(files, is_source);
    if (first == files.end()) return "";
    const Language& language = *is_source(*first);
    const Sources sources = sources_of_folder(files, language, languages);
    std::string units;
    for (const std::string& unit : sources.units) units += ' ' + shell_word("./" + unit);

    const auto runner = [](const std::string& command) {
        return fmt::format(
            "cat >run <<'END'\n#!/bin/sh\nhere=$(dirname \"$0\")\nexec {} \"$@\"\nEND\n", command);
    };
    if (language.name == "c") return fmt::format("gcc -O2 -o run{} -lm\n", units);
    if (language.name == "cpp") {
        return fmt::format("g++ -O2 -std=gnu++2b -o run{0} || g++ -O2 -o run{0}\n", units);
    }
    if (language.name == "python") {
        return runner("python3 \"$here\"/" + shell_word(sources.main_file));
    }
    if (language.name != "java") return "";
    return fmt::format("javac -encoding UTF-8 -d .{}\n", units) +
           runner("java -cp \"$here\" " + shell_word(sources.main_class.value_or("Main")));
}

// Every file gets a flat name, and the build script puts it back in its place.
void give_validator_a_build_script(Export& result) {
    BuildFiles files;
    for (const auto& [path, file] : result.files) {
        if (path.starts_with(validator_folder)) {
            files[path.substr(validator_folder.size())] = load(file.data);
        }
    }
    const bool has_scripts = files.contains("build") || files.contains("run");
    const bool is_nested =
        std::ranges::any_of(files, [](const auto& file) { return contains(file.first, "/"); });
    if (files.empty() || (has_scripts && !is_nested)) return;

    const std::string commands = has_scripts ? "" : commands_to_build(files);
    if (!has_scripts && commands.empty()) {
        result.warnings.emplace_back(
            "DOMjudge builds an output validator only in C, C++, Java or Python; give this one a "
            "build script");
        return;
    }

    std::string script = "#!/bin/sh\nset -e\n";
    for (const auto& [name, bytes] : files) {
        if (name != "build" && !contains(name, "/")) continue;
        auto moved = result.files.extract(validator_folder + name);
        const std::string flat = name == "build" ? "own-build" : replaced(name, "/", "--");
        if (name != "build") {
            script +=
                fmt::format("mkdir -p {} && mv {} {}\n", shell_word(fs::path(name).parent_path()),
                            shell_word(flat), shell_word(name));
        }
        moved.key() = validator_folder + flat;
        if (!result.files.insert(std::move(moved)).inserted) {
            throw std::runtime_error("the output validator has two files that become " + flat);
        }
    }
    if (files.contains("build")) script += "chmod +x own-build && ./own-build\n";
    result.write(validator_folder + "build", script + commands + "chmod +x run\n");
    result.files.at(validator_folder + "build").executable = true;
}

// DOMjudge takes a folder for a submission only if the zip lists it. It puts all the files of the
// output validator into one folder, and without a build script it compiles only the first source.
void fit_programs_to_domjudge(Export& result) {
    give_validator_a_build_script(result);
    for (const auto& [path, file] : result.files) {
        const Words names = pieces_of(path, "/");
        if (names[0] != "submissions" || names.size() < 4) continue;
        result.listed_folders.insert(joined({names.begin(), names.begin() + 3}, "/") + '/');
        if (names.size() == 4) continue;
        result.notes.push_back("DOMjudge drops the folders within a submission, as of " + path);
    }
}

// The folder data, as the legacy format has it.

void add_annotations(Export& result, const Reading& reading, const TestCase& test) {
    const std::string base = "data/" + test.name;
    const bool is_legacy = reading.is_legacy();
    const YamlNode settings = is_legacy ? YamlNode() : take_yaml(result, reading, base + ".yaml");
    for (const auto& [key, ending] : {std::pair{"description", ".desc"}, {"hint", ".hint"}}) {
        const std::string& text = settings[key].text;
        const std::string path = base + ending;
        if (!text.empty()) {
            result.write(path, text.ends_with('\n') ? text : text + '\n');
        } else if (has_file(reading, path)) {
            result.copy(path, reading.problem.folder / path);
        }
    }
}

// Nothing if the validators' arguments differ: judges give one list to all of them.
std::optional<Words> input_flags(const Problem& package, const TestCase& each) {
    std::set<Words> lists;
    for (const fs::path& validator : package.validators) {
        lists.insert(arguments_for(validator, each.validator_arguments));
    }
    if (lists.size() > 1) return std::nullopt;
    return lists.empty() ? Words() : *lists.begin();
}

// Legacy flags are one string, which is split at spaces.
bool survives_joining(const Words& flags) {
    return std::none_of(flags.begin(), flags.end(), [](const std::string& flag) {
        return flag.empty() || flag.find_first_of(" \t\n") != std::string::npos;
    });
}

bool has_one_set_of_flags(const Problem& package) {
    return std::all_of(package.cases.begin(), package.cases.end(), [&](const TestCase& each) {
        return each.checker_arguments == package.cases[0].checker_arguments;
    });
}

// A folder has one set of flags, so it takes those of its first case.
void add_settings(Export& result, const Problem& package) {
    std::map<std::string, const TestCase*> firsts;
    Words other_output_flags;
    Words other_input_flags;
    bool has_input_flags = false;
    for (const TestCase& each : package.cases) {
        const TestCase& first =
            *firsts.emplace(fs::path(each.name).parent_path(), &each).first->second;
        const Words& flags = each.checker_arguments;
        if (flags != first.checker_arguments || !survives_joining(flags)) {
            other_output_flags.push_back(each.name);
        }
        const std::optional<Words> own = input_flags(package, each);
        if (!own || own != input_flags(package, first) || !survives_joining(*own)) {
            other_input_flags.push_back(each.name);
        }
        has_input_flags = has_input_flags || own != Words();
    }
    const bool has_output_flags = !has_one_set_of_flags(package);
    for (const auto& [folder, first] : firsts) {
        // Even an empty list is stated, or the folder would inherit another's.
        const auto line = [](const char* key, const Words& flags) {
            return fmt::format("{}_validator_flags: {}\n", key, yaml_text(joined(flags, " ")));
        };
        std::string yaml;
        if (has_input_flags) yaml += line("input", input_flags(package, *first).value_or(Words()));
        if (has_output_flags) yaml += line("output", first->checker_arguments);
        if (!yaml.empty()) result.write("data/" + folder + "/testdata.yaml", yaml);
    }
    const std::string_view why = "flags change, since a folder has one list of plain words, on ";
    if (!other_output_flags.empty()) {
        result.warnings.push_back(
            fmt::format("the output validator's {}{}", why, some_of(other_output_flags)));
    }
    if (!other_input_flags.empty()) {
        result.notes.push_back(
            fmt::format("the input validators' {}{}", why, some_of(other_input_flags)));
    }
}

// Returns the output validator's flags if all cases have the same, since those go in problem.yaml.
// Otherwise each folder's testdata.yaml has them.
Words add_legacy_cases(Export& result, const Reading& reading) {
    const Problem& package = reading.problem;
    for (const TestCase& each : package.cases) {
        copy_case(result, reading, each);
        add_annotations(result, reading, each);
    }
    add_settings(result, package);
    // What they say has been written anew, so they are no loss.
    for (const std::string& path : files_in(reading, "data")) {
        if (path.ends_with("/test_group.yaml") || path.ends_with("/testdata.yaml")) {
            result.carried.insert(package.folder / path);
        }
    }
    warn_of_solution_arguments(result, package);
    return has_one_set_of_flags(package) ? package.cases.at(0).checker_arguments : Words();
}

std::string problem_yaml(const Problem& package, const YamlNode& old, const Words& flags) {
    const Metadata& metadata = package.metadata;
    std::string yaml;
    if (!metadata.names.empty()) {
        const bool has_english = metadata.names.contains("en");
        yaml += yaml_line("name",
                          has_english ? metadata.names.at("en") : metadata.names.begin()->second);
    }
    yaml += yaml_line("uuid", metadata.uuid);
    yaml += yaml_line("author", joined(metadata.authors, ", "));
    if (!metadata.sources.empty()) {
        yaml += yaml_line("source", metadata.sources[0].name);
        yaml += yaml_line("source_url", metadata.sources[0].url);
    }
    yaml += yaml_line("license", metadata.license);
    yaml += yaml_line("rights_owner", metadata.rights_owner);
    Words keywords;
    for (const std::string& each : metadata.keywords) keywords.push_back(replaced(each, " ", "-"));
    yaml += yaml_line("keywords", joined(keywords, " "));
    if (package.type.scoring) yaml += "type: scoring\n";
    if (!package.checkers.programs.empty()) {
        yaml +=
            package.type.interactive ? "validation: custom interactive\n" : "validation: custom\n";
    }
    yaml += yaml_line("validator_flags", joined(flags, " "));
    const std::optional<int> memory = old.is_null() ? package.stated.memory_mib : std::nullopt;
    return yaml + fmt::format("limits:\n  time_multiplier: {}\n  time_safety_margin: {}\n{}",
                              package.stated.accepted_margin, package.stated.too_slow_margin,
                              memory ? fmt::format("  memory: {}\n  output: {}\n", *memory,
                                                   package.limits.output_bytes / mib)
                                     : common_limits(old));
}

void note_lost_keys(Export& result, const Problem& package, const YamlNode& old) {
    Words lost;
    for (const char* key : {"version", "embargo_until", "limits.time_resolution"}) {
        if (package.metadata.keys.contains(key)) lost.emplace_back(key);
    }
    for (const YamlNode& role : old["credits"].children) {
        if (role.key != "authors") lost.push_back(role.path);
    }
    if (!package.rules.languages.empty()) {
        result.warnings.push_back("solutions will be taken in any language, and not only in " +
                                  some_of(package.rules.languages));
    }
    if (package.metadata.sources.size() > 1) lost.emplace_back("a second source");
    if (!lost.empty()) result.notes.push_back("problem.yaml has no place for " + some_of(lost));
}

// The legacy folder whose rule follows from the submission's rules, or "" if there is none.
std::string legacy_folder(const Problem& package, const Submission& submission) {
    using enum Verdict;
    std::set<Verdict> possible = any_verdict;
    for (const Expectation& rule : submission.expectations) {
        if (rule.cases.size() < package.cases.size()) continue;
        std::erase_if(possible, [&](Verdict each) { return !rule.permitted.contains(each); });
    }
    const auto must_get = [&](Verdict verdict) {
        const auto& rules = submission.expectations;
        return std::any_of(rules.begin(), rules.end(), [&](const Expectation& rule) {
            std::set<Verdict> left = rule.required;
            std::erase_if(left, [&](Verdict each) { return !possible.contains(each); });
            return left == std::set{verdict};
        });
    };
    if (possible == std::set{accepted}) return "accepted";
    // There a folder names the verdict of the whole, which the rules for single cases do not give.
    if (package.type.scoring) {
        return submission.name.starts_with("partially_accepted/") ? "partially_accepted" : "";
    }
    if (must_get(run_time_error)) return "run_time_error";
    if (possible.contains(run_time_error)) return "";
    if (must_get(time_limit)) return "time_limit_exceeded";
    return must_get(wrong_answer) && !possible.contains(time_limit) ? "wrong_answer" : "";
}

void add_legacy_submissions(Export& result, const Reading& reading) {
    const Problem& package = reading.problem;
    std::set<std::string> taken;
    for (const Submission& submission : package.submissions) taken.insert(submission.name);
    for (const Submission& submission : package.submissions) {
        const std::string folder = legacy_folder(package, submission);
        if (folder.empty() && package.type.scoring) {
            result.notes.push_back(fmt::format(
                "{} is kept only if it is in accepted or partially_accepted, since the legacy "
                "format judges a scoring problem as a whole",
                submission.name));
        }
        const auto choice = package.rules.choices.find(submission.path);
        if (folder.empty() ||
            (choice != package.rules.choices.end() && choice->second.language != "pypy")) {
            continue;
        }
        const std::string name = folder / submission.path.filename();
        if (name != submission.name) {
            if (!taken.insert(name).second) continue;
            if (reading.is_kattis()) {
                result.notes.push_back(fmt::format("by its rules, the submission {} moves to {}",
                                                   submission.name, folder));
            }
        }
        copy_as(result, reading, path_in(package, submission.path), "submissions/" + name);
    }
}

void fill_in_constants(Export& result, const Problem& package) {
    if (package.rules.constants.empty()) return;
    for (auto& [path, file] : result.files) {
        const bool takes_constants =
            is_among(pieces_of(path, "/")[0],
                     {"submissions", "input_validators", "output_validators", "include"});
        if (!takes_constants || file.data.file.empty() ||
            fs::file_size(file.data.file) > max_filled_bytes) {
            continue;
        }
        const std::string text = load(file.data);
        std::string filled = filled_in(text, file.data.file, package);
        if (filled != text) file.data = {.bytes = std::move(filled)};
    }
}

void add_legacy_scoring(Export& result, const Problem& package) {
    const std::vector<Subtask> subtasks = subtasks_of(package);
    if (subtasks.empty()) return;
    double total = 0;
    for (const auto& [group, points, is_whole] : subtasks) {
        total += points;
        add_lines(result, "data/" + group->name + "/testdata.yaml",
                  fmt::format("on_reject: {}\ngrader_flags: {}\naccept_score: {}\nrange: 0 {}\n",
                              is_whole ? "break" : "continue",
                              is_whole ? "min" : "sum first_error accept_if_any_accepted",
                              points / (is_whole ? 1 : group->items.size()), shown_score(points)));
    }
    if (subtasks[0].group->name != "secret") {
        add_lines(result, "data/secret/testdata.yaml",
                  "grader_flags: first_error accept_if_any_accepted\n");
    }
    add_lines(result, "data/testdata.yaml",
              fmt::format("on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 {}\n",
                          shown_score(total)));
    if (package.cases[0].name.starts_with("sample/")) {
        add_lines(result, "data/sample/testdata.yaml",
                  "grader_flags: first_error\naccept_score: 0\n");
    }
}

Export rewritten_as_legacy(const Reading& reading) {
    const Problem& package = reading.problem;
    Export result;
    const YamlNode old = take_yaml(result, reading, "problem.yaml");
    result.write("problem.yaml", problem_yaml(package, old, add_legacy_cases(result, reading)));
    add_legacy_scoring(result, package);
    copy_shown_dialogues(result, reading);
    copy_as(result, reading, "include", "include");
    note_lost_keys(result, package, old);
    if (package.stated.seconds) {
        result.write(".timelimit", fmt::format("{}\n", *package.stated.seconds));
        result.carried.insert(package.folder / ".timelimit");
    }
    add_legacy_statements(result, reading);
    add_legacy_submissions(result, reading);
    copy_input_validators(result, reading);
    copy_one_output_validator(result, reading, "output_validators/validator");
    adapt_testlib_programs(result, reading, true);
    copy_as(result, reading, "attachments", "attachments");
    fill_in_constants(result, package);
    return result;
}

}  // namespace

Export as_kattis_legacy(const Reading& reading) {
    const Problem& package = reading.problem;
    refuse_all_but(reading, {"scoring", "interaction", "included code"});
    Export result =
        reading.format == legacy_format
            ? same_format(reading,
                          {".timelimit", "domjudge-problem.ini", "problem_statement", "attachments",
                           "data", "submissions", "input_validators", "input_format_validators",
                           "output_validators", "include", "graders"},
                          "legacy")
            : rewritten_as_legacy(reading);
    if (reading.format == legacy_format) adapt_testlib_programs(result, reading, true);
    if (package.stated.seconds) {
        result.notes.push_back(fmt::format(
            "Kattis does not read the time limit of {} s: it takes {} times the slowest accepted "
            "run, rounded up",
            *package.stated.seconds, package.stated.accepted_margin));
    }
    return result;
}

Export as_domjudge(const Reading& reading) {
    const Problem& package = reading.problem;
    refuse_all_but(reading, {"interaction"});
    Export result = rewritten_as_legacy(reading);
    // The name is in problem.yaml, where it needs none of PHP's quoting.
    const std::string ini = "domjudge-problem.ini";
    if (reading.is_legacy() && has_file(reading, ini)) {
        // The output validator has another name now, and problem.yaml asks for it.
        const std::string text = load({package.folder / ini});
        for (const std::string_view line : lines_of(text)) {
            if (!line.starts_with("special_")) add_lines(result, ini, std::string(line) + '\n');
        }
        if (package.stated.seconds && !contains(text, "timelimit")) {
            add_lines(result, ini, fmt::format("timelimit = {}\n", *package.stated.seconds));
        }
        result.carried.insert(package.folder / ini);
    } else if (package.stated.seconds) {
        result.write(ini, fmt::format("timelimit = {}\n", *package.stated.seconds));
    }
    if (!package.stated.seconds) {
        result.warnings.emplace_back(
            "the package states no time limit and none could be inferred, so DOMjudge will allow "
            "10 s");
    }
    if (!has_one_set_of_flags(package)) {
        result.warnings.emplace_back(
            "the output validator's flags differ between folders, and only a DOMjudge that reads "
            "testdata.yaml will use them");
    }
    // DOMjudge hands out the files of each sample, and an interactor's input is a secret.
    for (const TestCase& each : package.cases) {
        for (const char* ending : {".in", ".ans"}) {
            auto file = package.type.interactive && each.name.starts_with("sample/")
                            ? result.files.extract("data/" + each.name + ending)
                            : decltype(result.files)::node_type();
            if (file) {
                result.write("data/secret/0-" + replaced(each.name, "/", "-") + ending,
                             load(file.mapped().data));
            }
        }
    }
    add_domjudge_statement(result, reading);
    fit_programs_to_domjudge(result);
    return result;
}

}  // namespace grader
