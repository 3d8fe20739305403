#include "grader/compile/language.h"

#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "embedded/language_files.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A list, or one string that is split at spaces. Splitting comes before placeholders are filled
// in, so a path with spaces stays one word.
Words words_in(const YAML::Node& node) {
    if (!node) return {};
    return node.IsScalar() ? pieces_of(node.Scalar(), " \n") : node.as<Words>();
}

Encoding encoding_in(const YAML::Node& node) {
    const std::map<std::string, Encoding> encodings{
        {"bytes", Encoding::bytes}, {"utf-8", Encoding::utf8}, {"declared", Encoding::declared}};
    return encodings.at(node.as<std::string>("utf-8"));
}

Language language_in(const std::string& name, const YAML::Node& node) {
    Language language{
        .name = name,
        .extensions = words_in(node["extensions"]),
        .tools = words_in(node["tools"]),
        .package = node["package"].as<std::string>(),
        .interpreters = words_in(node["interpreters"]),
        .locate = words_in(node["locate"]),
        .source = node["source"].as<std::string>(),
        .encoding = encoding_in(node["encoding"]),
        .headers = words_in(node["headers"]),
        .entry_points = words_in(node["entry_points"]),
        .linked = node["linked"].as<std::string>(""),
        .error_signs = words_in(node["error_signs"]),
        .probe = node["probe"].as<std::string>(),
        .run = words_in(node["run"]),
        .readable = words_in(node["readable"]),
        .environment = words_in(node["environment"]),
        .time_factor = node["time_factor"].as<int>(1),
        .memory_factor = node["memory_factor"].as<int>(1),
        .extra_seconds = node["extra_seconds"].as<double>(0),
        .extra_memory_mib = node["extra_memory_mib"].as<int>(0),
        .out_of_memory_signs = words_in(node["out_of_memory_signs"]),
        .sanitizer_package = node["sanitizer_package"].as<std::string>(""),
    };
    const Words flags = words_in(node["flags"]);
    for (const auto& command : node["compile"]) {
        Words& words = language.compile.emplace_back(words_in(command));
        const auto slot = std::ranges::find(words, "{flags}");
        if (slot != words.end()) words.insert(words.erase(slot), flags.begin(), flags.end());
    }
    return language;
}

}  // namespace

Languages built_in_languages(bool sanitize) {
    Languages languages;
    for (const auto& entry : YAML::Load(std::string(language_files().at("languages.yaml")))) {
        YAML::Node fields = YAML::Clone(entry.second);
        if (sanitize) {
            for (const auto& field : entry.second["sanitize"]) {
                fields[field.first.Scalar()] = YAML::Clone(field.second);
            }
        }
        languages.push_back(language_in(entry.first.Scalar(), fields));
    }
    return languages;
}

const Language* language_of(const Languages& languages, const fs::path& file) {
    const std::string written = file.extension();
    for (const std::string& extension : {written, in_lower_case(written)}) {
        for (const Language& language : languages) {
            if (is_among(extension, language.extensions)) return &language;
        }
    }
    return nullptr;
}

bool is_in_unsupported_language(const fs::path& file) {
    static const Words extensions = pieces_of(
        ".cs .d .dart .f90 .fs .go .hs .jl .kt .kts .lisp .lua .mjs .ml .nim .pas .php .pl .py2 "
        ".pyw .r "
        ".rb .rs .scala .swift .ts .vb .zig",
        " ");
    return is_among(in_lower_case(file.extension()), extensions);
}

const Language* language_run_by(const Languages& languages, const fs::path& interpreter) {
    std::string name = interpreter.filename();
    name.erase(name.find_last_not_of("0123456789.") + 1);
    for (const Language& language : languages) {
        if (is_among(name, language.interpreters)) return &language;
    }
    return nullptr;
}

Limits with_allowances(Limits limits, const Language& language) {
    limits.cpu_seconds = limits.cpu_seconds * language.time_factor + language.extra_seconds;
    limits.memory_bytes *= language.memory_factor;
    limits.memory_bytes += language.extra_memory_mib * std::int64_t{mib};
    // So that endless recursion overflows the stack, and is reported, before it fills the memory.
    if (language.is_sanitized()) limits.stack_bytes = limits.memory_bytes / 2;
    return limits;
}

std::string expand(std::string_view pattern, const Placeholders& values) {
    std::string text;
    while (!pattern.empty()) {
        const std::size_t close = pattern[0] == '{' ? pattern.find('}') : std::string_view::npos;
        const auto value = close == std::string_view::npos
                               ? values.end()
                               : values.find(std::string(pattern.substr(1, close - 1)));
        const bool known = value != values.end();
        text += known ? std::string_view(value->second) : pattern.substr(0, 1);
        pattern.remove_prefix(known ? close + 1 : 1);
    }
    return text;
}

Words expand(const Words& patterns, const Placeholders& values) {
    Words words;
    for (const std::string& pattern : patterns) words.push_back(expand(pattern, values));
    return words;
}

}  // namespace grader
