#include "grader/formats/write/legacy_cases.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace grader {
namespace {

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

}  // namespace

bool has_one_set_of_flags(const Problem& package) {
    return std::all_of(package.cases.begin(), package.cases.end(), [&](const TestCase& each) {
        return each.checker_arguments == package.cases[0].checker_arguments;
    });
}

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

}  // namespace grader
