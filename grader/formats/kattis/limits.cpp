// The limits: those in problem.yaml, and the time limit that DOMjudge keeps beside it.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/compile/program.h"
#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr double least_seconds = 0.001;
constexpr int most_seconds = 3600;
constexpr double most_margin = 1000;
// In the key's own unit.
constexpr int most_size = 1 << 20;

void check_keys(PackageReader& reader, YamlReader& yaml, const YamlNode& limits) {
    const std::vector<std::string> legacy{"time_multiplier", "time_safety_margin"};
    const std::vector<std::string> newer{"time_limit", "time_resolution", "time_multipliers",
                                         "validation_passes"};
    std::vector<std::string> keys = reader.is_legacy() ? legacy : newer;
    keys.insert(keys.end(), {"memory", "output", "code", "compilation_time", "compilation_memory",
                             "validation_time", "validation_memory", "validation_output"});
    for (const YamlNode& entry : yaml.entries(limits)) {
        if (!entry.is_null()) reader.problem.metadata.keys.insert(entry.path);
        if (is_among(entry.key, reader.is_legacy() ? newer : legacy)) {
            // Not fatal: time_limit is obeyed all the same, and the rest change no verdict.
            reader.other_format(Harm::error, {"problem.yaml", entry.key_position}, entry.path,
                                !reader.is_legacy()         ? "limits.time_multipliers"
                                : entry.key == "time_limit" ? "a .timelimit file"
                                                            : "time_multiplier");
        } else if (!is_among(entry.key, keys)) {
            yaml.unknown_key(entry, keys);
        } else if (entry.is_null() && reader.is_legacy()) {
            yaml.frown_on(entry, "a number",
                          "Remove the key, which verifyproblem refuses when it is empty.");
        }
    }
    // A limit that lost its indentation must not give way to the default.
    for (const char* key : {"time_limit", "memory", "output"}) {
        if (const YamlNode& stray = yaml.root()[key]; !stray.is_null()) {
            reader.report(Harm::fatal, "misplaced-key", {"problem.yaml", stray.key_position},
                          fmt::format("{} has no effect outside limits", key));
        }
    }
}

void read_timing(PackageReader& reader, YamlReader& yaml, const YamlNode& node) {
    StatedLimits& limits = reader.problem.stated;
    limits.seconds = yaml.number(node["time_limit"], least_seconds, most_seconds);
    if (reader.is_legacy()) {
        limits.accepted_margin = yaml.number(node["time_multiplier"], 1, most_margin).value_or(5);
        limits.too_slow_margin =
            yaml.number(node["time_safety_margin"], 1, most_margin).value_or(2);
        return;
    }
    limits.margins_are_binding = true;
    const YamlNode& margins = node["time_multipliers"];
    yaml.allow_keys(margins, {"ac_to_time_limit", "time_limit_to_tle"});
    limits.accepted_margin = yaml.number(margins["ac_to_time_limit"], 1, most_margin).value_or(2);
    limits.too_slow_margin =
        yaml.number(margins["time_limit_to_tle"], 1, most_margin).value_or(1.5);
    limits.resolution =
        yaml.number(node["time_resolution"], least_seconds, most_seconds).value_or(1);
    if (limits.seconds && std::abs(std::remainder(*limits.seconds, limits.resolution)) > 1e-9) {
        reader.report(reader.is_draft ? Harm::warning : Harm::error, "time-resolution",
                      {"problem.yaml", node["time_limit"].position},
                      fmt::format("the time limit of {} s is no multiple of the resolution, {} s",
                                  *limits.seconds, limits.resolution),
                      "Round it, or set limits.time_resolution.");
    }
}

std::string unquoted(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t'\"");
    if (start == std::string_view::npos) return "";
    return std::string(text.substr(start, text.find_last_not_of(" \t'\"") + 1 - start));
}

void take_time_limit(PackageReader& reader, const Place& place, const std::string& text) {
    std::optional<double>& limit = reader.problem.stated.seconds;
    const std::optional<double> seconds = decimal_number(text);
    if (!seconds || *seconds < least_seconds || *seconds > most_seconds) {
        reader.report(Harm::fatal, "bad-value", place,
                      fmt::format("expected a time limit from {} to {} seconds, found \"{}\"",
                                  least_seconds, most_seconds, start_of(text, 60)),
                      "Write only the number, as in 1.5.");
    } else if (limit && limit != seconds) {
        reader.report(
            Harm::fatal, "two-time-limits", place,
            fmt::format("the time limit is {} s here and {} s elsewhere", *seconds, *limit),
            "State it once: in problem.yaml, .timelimit or domjudge-problem.ini.");
    } else {
        limit = seconds;
    }
}

std::vector<std::string> lines_in(PackageReader& reader, const std::string& path) {
    if (!reader.has_file(path)) return {};
    const std::string bytes = read_file(reader.path_of(path), max_yaml_bytes);
    if (is_utf16(bytes)) {
        reader.report_utf16(Harm::fatal, path);
        return {};
    }
    const std::string text =
        replaced(replaced(replaced(bytes, byte_order_mark, ""), "\r\n", "\n"), "\r", "\n");
    const std::vector<std::string_view> lines = lines_of(text);
    return {lines.begin(), lines.end()};
}

void read_ini_line(PackageReader& reader, const Place& place, const std::string& line) {
    const std::size_t end = std::min(line.find_first_of("=:"), line.size());
    const std::string key = unquoted(line.substr(0, end));
    if (key.starts_with(';') || key.starts_with('#')) return;
    const bool is_setting = line[end] == '=';
    const std::string value =
        is_setting ? unquoted(line.substr(end + 1, line.find(';') - end - 1)) : "";
    // As in "timelimit 3", which has no separator.
    const std::string name = key.substr(0, key.find_first_of("0123456789"));
    if (is_setting && key == "timelimit") {
        take_time_limit(reader, place, value);
    } else if (!nearest_match(name, {"timelimit"}).empty()) {
        reader.report(Harm::warning, "unknown-key", place,
                      fmt::format("\"{}\" sets no time limit", start_of(line, 60)),
                      "Write it as timelimit = 1.5.");
        reader.unknown_keys.emplace_back("time_limit", reader.findings.size() - 1);
    } else if (is_among(key, {"special_run", "special_compare"}) && !value.empty()) {
        // DOMjudge's own export names a program that it has put into the package.
        if (!reader.has_folder("output_validators/" + value)) {
            return reader.cannot_judge("DOMjudge's " + key, place);
        }
        reader.custom_validation = place;
        reader.asks_for_default_validation = false;
        reader.problem.type.interactive |= key == "special_run";
    }
}

void read_domjudge_files(PackageReader& reader) {
    Place place{domjudge_ini, {0, 1}};
    for (const std::string& line : lines_in(reader, place.path)) {
        ++place.position.line;
        read_ini_line(reader, place, line);
    }
    place = {".timelimit", {0, 1}};
    for (const std::string& line : lines_in(reader, place.path)) {
        ++place.position.line;
        if (!unquoted(line).empty()) take_time_limit(reader, place, unquoted(line));
    }
    if (reader.has_file(place.path) && !reader.problem.stated.seconds && reader.can_judge) {
        reader.report(Harm::warning, "bad-value", {place.path}, "it holds no time limit",
                      "Write the seconds, as in 1.5, or remove the file.");
    }
}

}  // namespace

void read_limits(PackageReader& reader, YamlReader& yaml) {
    const YamlNode& node = yaml.root()["limits"];
    check_keys(reader, yaml, node);
    read_timing(reader, yaml, node);

    StatedLimits& limits = reader.problem.stated;
    const auto size = [&](const char* key) { return yaml.integer(node[key], 1, most_size); };
    limits.memory_mib = size("memory");
    limits.output_mib = size("output");
    Problem& problem = reader.problem;
    if (const auto code_kib = size("code")) {
        problem.rules.code_bytes = (limits.code_kib = *code_kib) * kib;
    }
    const std::optional<int> compile_mib = size("compilation_memory");
    const std::optional<int> compile_seconds =
        yaml.integer(node["compilation_time"], 1, most_seconds);
    if (compile_mib || compile_seconds) {
        Limits& compiling = problem.rules.compiling.emplace(compile_limits);
        if (compile_mib) compiling.memory_bytes = *compile_mib * mib;
        if (compile_seconds) compiling.cpu_seconds = *compile_seconds;
    }
    const std::optional<int> passes = yaml.integer(node["validation_passes"], 2, most_size);
    if (problem.type.multi_pass) problem.checkers.most_passes = passes.value_or(2);
    if (passes && !reader.problem.type.multi_pass && !reader.is_legacy()) {
        yaml.frown_on(node["validation_passes"], "no such limit unless the type is multi-pass",
                      "Remove it.");
    }
    Limits& checking = problem.checkers.limits;
    if (const auto seconds = yaml.integer(node["validation_time"], 1, most_seconds)) {
        checking.cpu_seconds = *seconds;
    }
    if (const auto mibs = size("validation_memory")) checking.memory_bytes = *mibs * mib;
    if (const auto mibs = size("validation_output")) checking.output_bytes = *mibs * mib;
    // The limits on validation of 2025-09 are for judging, where no input is validated.
    problem.validator_limits =
        reader.is_legacy() ? checking : Limits{600, 32768 * mib, 256 * mib, 1024 * mib};
    problem.limits.counts_errors = checking.counts_errors = !reader.is_legacy();

    if (reader.is_legacy() || (reader.is_draft && !limits.seconds)) {
        read_domjudge_files(reader);
    } else if (!limits.seconds && reader.has_file(".timelimit")) {
        reader.other_format(Harm::warning, {".timelimit"}, ".timelimit", "limits.time_limit");
    }
}

}  // namespace grader
