// problem.yaml: its format, its keys, and how the problem is judged.
#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>

#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr const char* problem_yaml = "problem.yaml";

bool read_format(PackageReader& reader, const YamlNode& version) {
    if (version.text == "legacy-icpc") {
        reader.report(Harm::warning, not_checked_code, {problem_yaml, version.position},
                      "read as legacy, without the narrower rules of legacy-icpc",
                      "Write legacy, which verifyproblem takes.");
    }
    if (version.is_null() || is_among(version.text, {"legacy", "legacy-icpc"})) return true;
    reader.format = newer_format;
    if (version.text == "2025-09") return true;
    const bool is_draft =
        is_among(version.text, {"draft", "2023-07", "2023-07-draft", "2025-09-draft"});
    reader.report(is_draft ? Harm::warning : Harm::fatal,
                  is_draft ? FindingCode("draft-version") : FindingCode("unknown-version"),
                  {problem_yaml, version.position},
                  fmt::format("format version \"{}\" is {}", start_of(version.text, 60),
                              is_draft ? "a draft, and is read as 2025-09" : "not known"),
                  is_draft ? "Write 2025-09." : "Write legacy or 2025-09.");
    reader.is_draft = is_draft;
    return is_draft;
}

void check_keys(PackageReader& reader, YamlReader& yaml) {
    // The keys of one format only, each with what stands for it in the other.
    using Keys = std::map<std::string, std::string>;
    const Keys legacy{{"author", "credits"},
                      {"source_url", "source with a name and a url"},
                      {"validation", "type and the folder output_validator"},
                      {"validator_flags", "output_validator_args in test_group.yaml"},
                      {"grading", "test_group.yaml"}};
    const Keys newer{{"credits", "author"},          {"version", "a comment"},
                     {"embargo_until", "a comment"}, {"languages", "the judge's settings"},
                     {"constants", "the values"},    {"allow_file_writing", "no files"}};
    const Keys& others = reader.is_legacy() ? newer : legacy;
    std::vector<std::string> keys{
        "problem_format_version", "type",   "name",    "uuid", "source", "license",
        "rights_owner",           "limits", "keywords"};
    for (const auto& [key, instead] : reader.is_legacy() ? legacy : newer) keys.push_back(key);

    for (const YamlNode& entry : yaml.entries(yaml.root())) {
        if (!entry.is_null()) reader.problem.metadata.keys.insert(entry.key);
        if (others.contains(entry.key)) {
            reader.other_format(reader.is_draft ? Harm::warning : Harm::error,
                                {problem_yaml, entry.key_position}, entry.key,
                                others.at(entry.key));
        } else if (!is_among(entry.key, keys)) {
            yaml.unknown_key(entry, keys);
        } else if (entry.is_null() && (reader.is_legacy() || reader.is_draft) &&
                   is_among(entry.key, {"problem_format_version", "type", "license", "limits",
                                        "validation", "validator_flags", "grading", "keywords"})) {
            yaml.frown_on(entry, "a value",
                          "Remove the key, which verifyproblem refuses when it is empty.");
        }
    }
}

void read_types(PackageReader& reader, YamlReader& yaml) {
    const YamlNode& node = yaml.root()["type"];
    if (node.is_list() && node.children.empty()) yaml.reject(node, "at least one type");
    std::set<std::string> types;
    for (YamlNode item : YamlReader::one_or_many(node)) {
        // DOMjudge takes several in one text.
        const std::vector<std::string> words = pieces_of(yaml.text(item).value_or(""), " ");
        if (words.size() > 1) yaml.frown_on(item, "one type", "Write several as a list.");
        for (const std::string& word : words) {
            item.text = word;
            if (!yaml.one_of(
                    item, {"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"})) {
                continue;
            }
            const bool is_new = types.insert(word).second;
            const bool is_run = types.contains("interactive") || types.contains("multi-pass");
            if (!is_new || (types.contains("pass-fail") && types.contains("scoring")) ||
                (types.contains("submit-answer") && is_run)) {
                yaml.reject(item, "a type that goes with those before it", "Remove one of them.");
            } else if (reader.is_legacy() && (node.is_list() || is_run)) {
                yaml.frown_on(item, "pass-fail or scoring",
                              "Set problem_format_version to 2025-09.");
            }
            if (word == "submit-answer") reader.cannot_judge(word, {problem_yaml, item.position});
        }
    }
    reader.problem.type = {types.contains("scoring"), types.contains("interactive"),
                           types.contains("multi-pass")};
}

void read_validation(PackageReader& reader, YamlReader& yaml) {
    const YamlNode& root = yaml.root();
    const YamlNode& validation = root["validation"];
    const std::vector<std::string> words = pieces_of(yaml.text(validation).value_or(""), " \t\n");
    const auto is_mode = [](const std::string& word) {
        return is_among(word, {"interactive", "score", "multi-pass"});
    };
    reader.asks_for_default_validation = words == std::vector<std::string>{"default"};
    if (!words.empty() && words[0] == "custom" &&
        std::all_of(words.begin() + 1, words.end(), is_mode)) {
        reader.custom_validation = {problem_yaml, validation.position};
        reader.validator_gives_scores = is_among("score", words);
        reader.problem.type.interactive |= is_among("interactive", words);
        reader.problem.type.multi_pass |= is_among("multi-pass", words);
        if (is_among("multi-pass", words) && reader.is_legacy()) {
            yaml.frown_on(validation, "no multi-pass in the legacy format",
                          "Set problem_format_version to 2025-09.");
        }
    } else if (!words.empty() && !reader.asks_for_default_validation) {
        yaml.reject(validation, "default, or custom with any of interactive and score");
    }
    reader.validator_flags = pieces_of(yaml.text(root["validator_flags"]).value_or(""), " \t\n");
    reader.validator_flags_place = {problem_yaml, root["validator_flags"].position};
}

void read_objective(PackageReader& reader, YamlReader& yaml) {
    const YamlNode& grading = yaml.root()["grading"];
    // The last four have moved to testdata.yaml, but verifyproblem still takes them here.
    yaml.allow_keys(grading, {"objective", "show_test_data_groups", "on_reject", "accept_score",
                              "reject_score", "range"});
    reader.problem.lower_score_is_better =
        yaml.one_of(grading["objective"], {"min", "max"}) == "min";
    const bool shows_groups = yaml.boolean(grading["show_test_data_groups"]).value_or(false);
    if (!grading.is_null() && !reader.problem.type.scoring) {
        reader.report(shows_groups ? Harm::error : Harm::warning, "scoring-only",
                      {problem_yaml, grading.key_position}, "grading is only for scoring problems",
                      "Remove it.");
    }
}

void read_languages(PackageReader& reader, YamlReader& yaml) {
    const YamlNode& languages = yaml.root()["languages"];
    if (languages.is_list() && languages.children.empty()) {
        yaml.reject(languages, "at least one language");
    }
    for (const YamlNode& item : YamlReader::one_or_many(languages)) {
        if (languages.text == "all") break;
        if (const auto code = yaml.one_of(item, language_codes())) {
            reader.problem.rules.languages.push_back(*code);
        }
    }
}

bool is_identifier(const std::string& name) {
    return !name.empty() && (name[0] < '0' || name[0] > '9') &&
           in_lower_case(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") ==
               std::string::npos;
}

// A number is written out as its value, since no language reads all of YAML's spellings as YAML
// does: to C, 1_000 is an error and 010 is 8.
std::string text_of_constant(const YamlNode& node) {
    static const RE2 number(
        R"(\+?(-?)(0[xob])?0*([\da-fA-F]+)|[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)");
    const std::string plain = replaced(node.text, "_", "");
    std::string sign;
    std::string prefix;
    std::string digits;
    if (!node.is_plain || node.text.starts_with('_') ||
        !RE2::FullMatch(plain, number, &sign, &prefix, &digits)) {
        return node.text;
    }
    std::uint64_t value = 0;
    const int base = prefix.empty() ? 10 : prefix == "0x" ? 16 : prefix == "0o" ? 8 : 2;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error == std::errc() && *end == '\0') return sign + std::to_string(value);
    return decimal_number(plain) ? plain : node.text;
}

void read_constants(std::map<std::string, std::string>& constants, YamlReader& yaml) {
    for (const YamlNode& constant : yaml.entries(yaml.root()["constants"])) {
        const YamlNode& value = constant.is_map() ? constant["value"] : constant;
        if (!is_identifier(constant.key)) {
            yaml.reject(constant, "a constant named with letters, digits and _");
        } else if (!value.is_scalar()) {
            yaml.reject(constant, "a number, text, or a map with the key value");
        } else {
            constants[constant.key] = text_of_constant(value);
            for (const YamlNode& variant : constant.children) {
                constants[constant.key + "." + variant.key] = text_of_constant(variant);
                if (!variant.is_scalar()) yaml.reject(variant, "a number or text");
            }
        }
    }
}

}  // namespace

const std::vector<std::string>& language_codes() {
    static const std::vector<std::string> codes = pieces_of(
        "ada algol68 apl bash c cgmp cobol cpp cppgmp crystal csharp d dart elixir erlang forth "
        "fortran fsharp gerbil go haskell java javaalgs4 javascript julia kotlin lisp lua modula2 "
        "nim objectivec ocaml octave odin pascal perl php prolog python2 python3 python3numpy "
        "racket ruby rust scala simula smalltalk snobol swift typescript visualbasic zig",
        " ");
    return codes;
}

bool read_problem_yaml(PackageReader& reader) {
    reader.format = legacy_format;
    if (!reader.has_file(problem_yaml) && (!reader.has_file(domjudge_ini) || !reader.can_judge)) {
        // A broken link has been reported as that.
        if (!reader.can_judge && fs::is_symlink(reader.path_of(problem_yaml))) return false;
        reader.report(Harm::fatal, "missing-part", {""}, "there is no problem.yaml",
                      "Add one. In the legacy format it may be empty.");
        return false;
    }
    // The format decides how the rest is read.
    if (!read_format(reader, reader.open_yaml(problem_yaml).root()["problem_format_version"])) {
        return false;
    }
    YamlReader yaml = reader.open_yaml(problem_yaml);
    note_dialect(reader, yaml.root());
    check_keys(reader, yaml);
    // A key of the other format has been reported, and is obeyed all the same.
    read_types(reader, yaml);
    read_validation(reader, yaml);
    read_objective(reader, yaml);
    reader.problem.allows_file_writing =
        yaml.boolean(yaml.root()["allow_file_writing"]).value_or(false);
    if (!reader.is_legacy()) {
        read_languages(reader, yaml);
        read_constants(reader.problem.rules.constants, yaml);
    }
    read_limits(reader, yaml);
    const bool is_unreadable = !yaml.root().is_map() && !yaml.faults().empty();
    if (!is_unreadable) read_metadata(reader, yaml);
    reader.report_faults(problem_yaml, yaml);
    return !is_unreadable;
}

}  // namespace grader
