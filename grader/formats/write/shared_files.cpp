#include "grader/formats/write/shared_files.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <yaml-cpp/emitter.h>

#include <algorithm>
#include <stdexcept>

#include "grader/compile/sources.h"
#include "grader/os/hash.h"

namespace grader {

std::string some_of(const Words& words) {
    constexpr std::size_t most = 8;
    if (words.size() <= most) return joined(words, ", ");
    return fmt::format("{} and {} more", joined({words.begin(), words.begin() + most}, ", "),
                       words.size() - most);
}

std::string yaml_text(const std::string& text) {
    YAML::Emitter emitter;
    emitter << YAML::DoubleQuoted << text;
    return emitter.c_str();
}

std::string yaml_list(const Words& words) {
    Words items;
    for (const std::string& word : words) items.push_back(yaml_text(word));
    return fmt::format("[{}]", joined(items, ", "));
}

std::string yaml_line(std::string_view key, const std::string& text) {
    return text.empty() ? "" : fmt::format("{}: {}\n", key, yaml_text(text));
}

YamlNode take_yaml(Export& result, const Reading& reading, const std::string& path) {
    if (!has_file(reading, path)) return {};
    const fs::path file = reading.problem.folder / path;
    result.carried.insert(file);
    std::vector<YamlFault> already_reported;
    return parse_yaml(read_file(file, max_yaml_bytes), already_reported);
}

bool has_file(const Reading& reading, const std::string& path) {
    // The list goes folder by folder, which is how paths compare and strings do not.
    return std::binary_search(reading.files.begin(), reading.files.end(), fs::path(path),
                              std::less<fs::path>());
}

Words files_in(const Reading& reading, const std::string& file_or_folder) {
    if (has_file(reading, file_or_folder)) return {file_or_folder};
    const std::string prefix = file_or_folder + '/';
    Words files;
    for (const std::string& path : reading.files) {
        if (path.starts_with(prefix)) files.push_back(path);
    }
    return files;
}

std::string path_in(const Problem& package, const fs::path& file) {
    return file.lexically_relative(package.folder);
}

void copy_as(Export& result, const Reading& reading, const std::string& from,
             const std::string& to) {
    for (const std::string& path : files_in(reading, from)) {
        result.copy(to + path.substr(from.size()), reading.problem.folder / path);
    }
}

void copy_input_validators(Export& result, const Reading& reading) {
    for (const fs::path& validator : reading.problem.validators) {
        copy_as(result, reading, path_in(reading.problem, validator),
                "input_validators" / validator.filename());
    }
}

void copy_one_output_validator(Export& result, const Reading& reading, const std::string& folder) {
    const std::vector<fs::path>& validators = reading.problem.checkers.programs;
    if (validators.empty() || reading.problem.checkers.protocol == CheckerProtocol::testlib) return;
    const std::string first = path_in(reading.problem, validators[0]);
    copy_as(result, reading, first,
            has_file(reading, first) ? (folder / validators[0].filename()).native() : folder);
    if (validators.size() == 1) return;
    result.warnings.push_back(
        fmt::format("this format takes one output validator, so of the {} only {} is kept",
                    validators.size(), first));
}

void copy_case(Export& result, const Reading& reading, const TestCase& test) {
    result.copy("data/" + test.name + ".in", test.input.file);
    if (!test.answer.file.empty()) result.copy("data/" + test.name + ".ans", test.answer.file);
    for (const char* ending : {".interaction", ".png", ".jpg", ".jpeg", ".svg"}) {
        const std::string path = "data/" + test.name + ending;
        if (has_file(reading, path)) result.copy(path, reading.problem.folder / path);
    }
}

void copy_shown_dialogues(Export& result, const Reading& reading) {
    for (const std::string& path : files_in(reading, "data/sample")) {
        if (path.ends_with(".interaction") && !result.files.contains(path)) {
            result.copy(path, reading.problem.folder / path);
        }
    }
}

void add_lines(Export& result, const std::string& path, const std::string& lines) {
    result.files[path].data.bytes += lines;
}

Export same_format(const Reading& reading, const Words& parts, const std::string& version) {
    Export result;
    for (const std::string& part : parts) copy_as(result, reading, part, part);
    const YamlNode problem = take_yaml(result, reading, "problem.yaml");
    const YamlNode& stated = problem["problem_format_version"];
    if (stated.is_null() || stated.text == version) {
        copy_as(result, reading, "problem.yaml", "problem.yaml");
        return result;
    }
    const std::string old_text = load({.file = reading.problem.folder / "problem.yaml"});
    std::string text;
    int number = 0;
    for (const std::string_view line : lines_of(old_text)) {
        text += ++number == stated.position.line ? replaced(line, stated.text, version) : line;
        text += '\n';
    }
    result.write("problem.yaml", text);
    return result;
}

std::string uuid_of(const Problem& package) {
    const Metadata& metadata = package.metadata;
    if (!metadata.uuid.empty()) return metadata.uuid;
    // Not the cases: a judge should see a package with a mended case as the same problem.
    std::vector<std::string_view> parts(metadata.authors.begin(), metadata.authors.end());
    for (const auto& [language, name] : metadata.names) parts.emplace_back(name);
    for (const Source& source : metadata.sources) parts.emplace_back(source.name);
    const std::string hex = hash_of(parts);
    // Version 8 is for schemes of one's own.
    return fmt::format("{}-{}-8{}-a{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                       hex.substr(17, 3), hex.substr(20));
}

std::string common_limits(const YamlNode& problem_yaml) {
    std::string lines;
    for (const char* key : {"memory", "output", "code", "compilation_time", "compilation_memory",
                            "validation_time", "validation_memory", "validation_output"}) {
        const YamlNode& value = problem_yaml["limits"][key];
        if (value.is_scalar()) lines += fmt::format("  {}: {}\n", key, value.text);
    }
    return lines;
}

std::string filled_in(const std::string& text, const fs::path& file, const Problem& package) {
    std::string filled = with_constants(text, package.rules.constants, max_filled_bytes);
    if (filled.size() <= max_filled_bytes) return filled;
    throw std::runtime_error(
        fmt::format("{}: its constants make it larger than the limit of {} MiB", file.native(),
                    max_filled_bytes / mib));
}

void warn_of_solution_arguments(Export& result, const Problem& package) {
    Words names;
    for (const TestCase& each : package.cases) {
        if (!each.arguments.empty()) names.push_back(each.name);
    }
    if (names.empty()) return;
    result.warnings.push_back("solutions lose their command-line arguments on " + some_of(names));
}

}  // namespace grader
