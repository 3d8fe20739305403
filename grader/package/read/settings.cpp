#include "grader/package/read/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

using Words = std::vector<std::string>;

// Only the default validator's flags are known.
void check_flags(PackageReader& reader, const Place& place, const Words& flags) {
    if (!reader.package.output_validators.empty() || reader.custom_validation) return;
    try {
        parse_comparison(flags);
    } catch (const std::runtime_error& error) {
        reader.report(Harm::fatal, "bad-flags", place, error.what(),
                      "Use case_sensitive, space_change_sensitive, or one such as "
                      "float_tolerance 1e-6.");
    }
}

// A validator goes by its file's name, with or without the extension.
void set_for_validator(PackageReader& reader, const Place& place, const std::string& name,
                       const Words& arguments, CaseSettings& settings) {
    if (!name.empty()) settings.input_validator_arguments[name] = arguments;
    const auto has_name = [&](const fs::path& validator) {
        return validator.filename() == name || validator.stem() == name;
    };
    if (reader.for_grading || std::ranges::any_of(reader.package.input_validators, has_name)) {
        return;
    }
    reader.report(Harm::warning, "matches-nothing", place,
                  fmt::format("no input validator is named {}", start_of(name, 60)),
                  "Give the name of a file or folder in input_validators.");
}

void reject_scoring_keys(PackageReader& reader, const std::string& file, const YamlNode& root,
                         const Words& keys) {
    if (reader.is_of_type("scoring")) return;
    for (const std::string& key : keys) {
        if (root[key].is_null()) continue;
        reader.report(Harm::error, "scoring-only", {file, root[key].key_position},
                      key + " is only for scoring problems", "Remove it.");
    }
}

// Text, or a map with a validator's name and its flags.
Words legacy_flags(YamlReader& yaml, const YamlNode& node) {
    if (node.is_map()) yaml.allow_keys(node, {"name", "flags"});
    return pieces_of(yaml.text(node.is_map() ? node["flags"] : node).value_or(""), " \t\n");
}

void read_legacy_grading(PackageReader& reader, const std::string& file, YamlReader& yaml) {
    const YamlNode& root = yaml.root();
    yaml.one_of(root["on_reject"], {"break", "continue"});
    if (yaml.one_of(root["grading"], {"default", "custom"}) == "custom") {
        reader.cannot_judge("a custom grader", {file, root["grading"].position});
    }
    reject_scoring_keys(reader, file, root, {"accept_score", "reject_score", "range"});
    if (reader.is_of_type("scoring")) return;
    for (const std::string& flag : legacy_flags(yaml, root["grader_flags"])) {
        if (is_among(flag, {"always_accept", "accept_if_any_accepted", "ignore_sample"})) {
            reader.cannot_judge("the grader flag " + flag, {file, root["grader_flags"].position});
        }
    }
}

void read_testdata(PackageReader& reader, const std::string& file, YamlReader& yaml,
                   CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    yaml.allow_keys(root, {"on_reject", "grading", "grader_flags", "input_validator_flags",
                           "output_validator_flags", "accept_score", "reject_score", "range"});
    read_legacy_grading(reader, file, yaml);

    if (const YamlNode& node = root["input_validator_flags"]; !node.is_null()) {
        const Words flags = legacy_flags(yaml, node);
        settings.input_validator_arguments.clear();
        if (const auto name = yaml.text(node["name"])) {
            set_for_validator(reader, {file, node["name"].position}, *name, flags, settings);
        } else {
            settings.input_validator_arguments[""] = flags;
        }
    }
    if (const YamlNode& node = root["output_validator_flags"]; !node.is_null()) {
        Words& flags = settings.output_validator_arguments;
        flags = reader.validator_flags;
        for (const std::string& flag : legacy_flags(yaml, node)) flags.push_back(flag);
        check_flags(reader, {file, node.position}, flags);
        if (!node["name"].is_null() && reader.package.output_validators.size() > 1) {
            reader.cannot_judge("an output validator for one group", {file, node.position});
        }
    }
}

// The keys that a 2025-09 group and a case share. The file may also have `keys`.
void read_arguments(PackageReader& reader, const std::string& file, YamlReader& yaml, Words keys,
                    CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    keys.insert(keys.end(), {"args", "input_validator_args", "output_validator_args",
                             "input_visualizer_args", "output_visualizer_args", "full_feedback"});
    yaml.allow_keys(root, keys);
    yaml.texts(root["input_visualizer_args"]);
    yaml.texts(root["output_visualizer_args"]);
    yaml.boolean(root["full_feedback"]);
    yaml.text(root["hint"]);
    yaml.text(root["description"]);

    if (const auto arguments = yaml.texts(root["args"])) settings.arguments = *arguments;
    if (const auto flags = yaml.texts(root["output_validator_args"])) {
        settings.output_validator_arguments = *flags;
        check_flags(reader, {file, root["output_validator_args"].position}, *flags);
    }
    if (const YamlNode& node = root["input_validator_args"]; node.is_map()) {
        settings.input_validator_arguments.clear();
        for (const YamlNode& entry : node.children) {
            set_for_validator(reader, {file, entry.key_position}, entry.key,
                              yaml.texts(entry).value_or(Words()), settings);
        }
    } else if (const auto arguments = yaml.texts(node)) {
        settings.input_validator_arguments = {{"", *arguments}};
    }
}

void read_test_group(PackageReader& reader, const std::string& file, YamlReader& yaml,
                     CaseSettings& settings) {
    const YamlNode& root = yaml.root();
    Words keys{"max_score", "score_aggregation", "require_pass"};
    reject_scoring_keys(reader, file, root, keys);
    keys.insert(keys.end(), {"static_validation_score", "static_validator_args"});
    if (!file.starts_with("data/sample/") && !file.starts_with("data/secret/")) {
        keys.push_back("description");
    }
    read_arguments(reader, file, yaml, keys, settings);
    yaml.one_of(root["score_aggregation"], {"pass-fail", "sum", "min"});
    if (root["max_score"].text != "unbounded") yaml.integer(root["max_score"], 0, 1'000'000'000);
    if (yaml.texts(root["static_validator_args"]) && root["static_validation_score"].is_null()) {
        yaml.frown_on(root["static_validator_args"], "no arguments without static_validation_score",
                      "Remove them.");
    }
    if (const YamlNode& score = root["static_validation_score"]; !score.is_null()) {
        reader.cannot_judge("a static validator", {file, score.key_position});
    }
}

}  // namespace

CaseSettings with_folder_settings(PackageReader& reader, const std::string& folder,
                                  CaseSettings settings) {
    // The drafts kept testdata.yaml for a time, and verifyproblem still reads it in them.
    const bool is_testdata =
        reader.is_legacy() || (reader.is_draft && !reader.has_file(folder + "/test_group.yaml"));
    const std::string own = is_testdata ? "testdata.yaml" : "test_group.yaml";
    const std::string other = is_testdata ? "test_group.yaml" : "testdata.yaml";
    const std::string file = folder + "/" + own;
    if (const std::string stray = folder + "/" + other; reader.has_file(stray)) {
        const YamlReader yaml = reader.open_yaml(stray);
        const bool is_empty = yaml.root().is_null() && yaml.faults().empty();
        reader.other_format(is_empty || reader.has_file(file) ? Harm::warning : Harm::fatal,
                            {stray}, other, own);
    }
    if (!reader.has_file(file)) return settings;
    YamlReader yaml = reader.open_yaml(file);
    (is_testdata ? read_testdata : read_test_group)(reader, file, yaml, settings);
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
    return {.output_validator_arguments = reader.validator_flags};
}

}  // namespace grader
