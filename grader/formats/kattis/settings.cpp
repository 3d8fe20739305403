#include "grader/formats/kattis/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// problemtools lets a later tolerance replace an earlier one, where 2025-09 forbids two.
void drop_replaced_tolerances(Words& flags) {
    std::map<std::string, std::string> tolerances;
    Words others;
    bool has_replaced = false;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::size_t flag = i;
        for (const char* kind : {"float_absolute_tolerance", "float_relative_tolerance"}) {
            if (flag + 1 == flags.size() || !is_among(flags[flag], {kind, "float_tolerance"})) {
                continue;
            }
            i = flag + 1;
            has_replaced |= !tolerances.insert_or_assign(kind, flags[i]).second;
        }
        if (i == flag) others.push_back(flags[i]);
    }
    if (!has_replaced) return;
    flags = others;
    for (const auto& [kind, value] : tolerances) flags.insert(flags.end(), {kind, value});
}

// Only the default validator's flags are known.
void check_flags(PackageReader& reader, const Place& place, Words& flags) {
    if (!reader.problem.checkers.programs.empty() || reader.custom_validation) return;
    if (reader.is_legacy()) drop_replaced_tolerances(flags);
    try {
        parse_comparison(flags);
    } catch (const std::runtime_error& error) {
        reader.report(Harm::fatal, "bad-flags", place, error.what(),
                      "Use case_sensitive, space_change_sensitive, or one such as "
                      "float_tolerance 1e-6.");
    }
}

// A validator goes by its file's name, with or without the extension.
void check_validator_name(PackageReader& reader, const Place& place, const std::string& name) {
    const auto has_name = [&](const fs::path& validator) {
        return validator.filename() == name || validator.stem() == name;
    };
    if (std::ranges::any_of(reader.problem.validators, has_name)) {
        return;
    }
    reader.report(Harm::warning, "matches-nothing", place,
                  fmt::format("no input validator is named {}", start_of(name, 60)),
                  "Give the name of a file or folder in input_validators.");
}

void reject_scoring_keys(PackageReader& reader, const std::string& file, const YamlNode& root,
                         const Words& keys) {
    if (reader.problem.type.scoring) return;
    for (const std::string& key : keys) {
        if (root[key].is_null()) continue;
        reader.report(Harm::error, "scoring-only", {file, root[key].key_position},
                      key + " is only for scoring problems");
    }
}

// Text, or a map with a validator's name and its flags.
Words legacy_flags(YamlReader& yaml, const YamlNode& node) {
    if (node.is_map()) yaml.allow_keys(node, {"name", "flags"});
    return pieces_of(yaml.text(node.is_map() ? node["flags"] : node).value_or(""), " \t\n");
}

// A list. The drafts also took one text.
std::optional<Words> arguments_in(const PackageReader& reader, YamlReader& yaml,
                                  const YamlNode& node) {
    return reader.is_draft && node.is_scalar() ? pieces_of(node.text, " \t\n") : yaml.texts(node);
}

void read_validator_arguments(PackageReader& reader, YamlReader& yaml, const YamlNode& node,
                              ValidatorArguments& all) {
    if (node.is_map()) {
        all.clear();
        for (const YamlNode& entry : node.children) {
            all[entry.key] = arguments_in(reader, yaml, entry).value_or(Words());
        }
    } else if (const auto arguments = arguments_in(reader, yaml, node)) {
        all = {{"", *arguments}};
    }
}

// The keys that a 2025-09 group and a case share. The file may also have `keys`.
void read_arguments(PackageReader& reader, const std::string& file, YamlReader& yaml, Words keys,
                    CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    keys.insert(keys.end(),
                {"args", "input_validator_args", "answer_validator_args", "output_validator_args",
                 "input_visualizer_args", "output_visualizer_args", "full_feedback"});
    yaml.allow_keys(root, keys);
    yaml.texts(root["input_visualizer_args"]);
    yaml.texts(root["output_visualizer_args"]);
    yaml.boolean(root["full_feedback"]);
    yaml.text(root["hint"]);
    yaml.text(root["description"]);

    if (const auto arguments = yaml.texts(root["args"])) settings.arguments = *arguments;
    if (const auto flags = arguments_in(reader, yaml, root["output_validator_args"])) {
        settings.checker_arguments = *flags;
        check_flags(reader, {file, root["output_validator_args"].position},
                    settings.checker_arguments);
    }
    const YamlNode& for_inputs = root["input_validator_args"];
    read_validator_arguments(reader, yaml, for_inputs, settings.validator_arguments);
    read_validator_arguments(reader, yaml, root["answer_validator_args"],
                             settings.answer_validator_arguments);
    for (const YamlNode& entry : for_inputs.children) {
        if (for_inputs.is_map()) {
            check_validator_name(reader, {file, entry.key_position}, entry.key);
        }
    }
}

void read_testdata(PackageReader& reader, const std::string& file, YamlReader& yaml,
                   CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    Words keys{"on_reject",
               "grading",
               "grader_flags",
               "input_validator_flags",
               "output_validator_flags",
               "accept_score",
               "reject_score",
               "range"};
    if (reader.is_legacy()) {
        yaml.allow_keys(root, keys);
    } else {
        keys.emplace_back("scoring");
        read_arguments(reader, file, yaml, keys, settings);
    }
    reject_scoring_keys(reader, file, root, {"accept_score", "reject_score", "range"});
    if (const YamlNode& node = root["input_validator_flags"]; !node.is_null()) {
        const std::string name = yaml.text(node["name"]).value_or("");
        if (!name.empty()) check_validator_name(reader, {file, node["name"].position}, name);
        settings.validator_arguments = {{name, legacy_flags(yaml, node)}};
    }
    if (const YamlNode& node = root["output_validator_flags"]; !node.is_null()) {
        Words& flags = settings.checker_arguments;
        flags = reader.validator_flags;
        for (const std::string& flag : legacy_flags(yaml, node)) flags.push_back(flag);
        check_flags(reader, {file, node.position}, flags);
        if (!node["name"].is_null() && reader.problem.checkers.programs.size() > 1) {
            reader.cannot_judge("an output validator for one group", {file, node.position});
        }
    }
}

void read_test_group(PackageReader& reader, const std::string& file, YamlReader& yaml,
                     CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    Words keys{"max_score", "score_aggregation", "require_pass"};
    reject_scoring_keys(reader, file, root, keys);
    for (const std::string& key : keys) {
        if (root[key].is_null() || !reader.problem.type.scoring ||
            file.starts_with("data/secret/")) {
            continue;
        }
        reader.report(Harm::error, "bad-group", {file, root[key].key_position},
                      key + " is only for secret and its groups", "Remove it.");
    }
    keys.insert(keys.end(), {"static_validation_score", "static_validator_args"});
    if (!file.starts_with("data/sample/") && !file.starts_with("data/secret/")) {
        keys.push_back("description");
    }
    read_arguments(reader, file, yaml, keys, settings);
    if (yaml.texts(root["static_validator_args"]) && root["static_validation_score"].is_null()) {
        yaml.frown_on(root["static_validator_args"], "no arguments without static_validation_score",
                      "Remove them.");
    }
    if (const YamlNode& score = root["static_validation_score"]; !score.is_null()) {
        reader.cannot_judge("a static validator", {file, score.key_position});
    }
}

}  // namespace

std::string settings_file_of(const PackageReader& reader, const std::string& folder) {
    std::pair files{folder + "/test_group.yaml", folder + "/testdata.yaml"};
    if (reader.is_legacy()) std::swap(files.first, files.second);
    return reader.has_file(files.first) || !reader.has_file(files.second) ? files.first
                                                                          : files.second;
}

CaseSettings with_folder_settings(PackageReader& reader, const std::string& folder,
                                  CaseSettings settings) {
    const std::string own = reader.is_legacy() ? "testdata.yaml" : "test_group.yaml";
    const std::string other = reader.is_legacy() ? "test_group.yaml" : "testdata.yaml";
    const std::string file = settings_file_of(reader, folder);
    if (!reader.has_file(file)) return settings;
    YamlReader yaml = reader.open_yaml(file);
    const bool is_stray = file.ends_with(other);
    // The drafts kept testdata.yaml for a time, and verifyproblem still reads it in them.
    if (reader.has_file(folder + "/" + other) && !(is_stray && reader.is_draft)) {
        reader.other_format(is_stray && !yaml.root().is_null() ? Harm::error : Harm::warning,
                            {folder + "/" + other}, other, own);
    }
    (file.ends_with("/testdata.yaml") ? read_testdata : read_test_group)(reader, file, yaml,
                                                                         settings);
    reader.report_faults(file, yaml);
    return settings;
}

CaseSettings with_case_settings(PackageReader& reader, const std::string& file,
                                CaseSettings settings) {
    if (reader.is_legacy() || !reader.has_file(file)) return settings;
    YamlReader yaml = reader.open_yaml(file);
    read_arguments(reader, file, yaml, {"hint", "description"}, settings);
    reader.report_faults(file, yaml);
    return settings;
}

CaseSettings package_settings(PackageReader& reader) {
    check_flags(reader, reader.validator_flags_place, reader.validator_flags);
    return {.checker_arguments = reader.validator_flags};
}

}  // namespace grader
