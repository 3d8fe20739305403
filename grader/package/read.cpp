#include "grader/package/read.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "grader/package/read/package_reader.h"

namespace grader {
namespace {

PackageReader read(const fs::path& folder, bool for_grading) {
    PackageReader reader;
    reader.package.folder = folder;
    reader.for_grading = for_grading;
    list_tree(reader);
    if (!read_problem_yaml(reader)) return reader;
    read_output_validators(reader);
    if (!for_grading) read_input_validators(reader);
    read_cases(reader);
    refuse_lost_settings(reader);
    if (for_grading) return reader;
    read_statements(reader);
    read_submissions(reader);
    check_layout(reader);
    check_contents(reader);
    return reader;
}

// In order of place, and each once, though two steps may meet the same fault.
std::vector<Finding> in_order(std::vector<Finding> findings) {
    const auto key = [](const Finding& each) {
        return std::tie(each.file, each.line, each.column, each.code, each.message);
    };
    std::stable_sort(findings.begin(), findings.end(),
                     [&](const Finding& a, const Finding& b) { return key(a) < key(b); });
    const auto same = [&](const Finding& a, const Finding& b) { return key(a) == key(b); };
    findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
    return findings;
}

std::string in_one_line(const Finding& finding, std::size_t alike = 1) {
    return fmt::format("{}: {}{}. {}", place_of(finding), finding.message,
                       alike > 1 ? fmt::format(" (and {} alike)", alike - 1) : "", finding.remedy);
}

void add_one_line_for_each_code(std::vector<std::string>& lines,
                                const std::vector<Finding>& findings) {
    std::set<std::string_view> told;
    for (const Finding& finding : findings) {
        if (!told.insert(finding.code).second) continue;
        lines.push_back(
            in_one_line(finding, std::ranges::count(findings, finding.code, &Finding::code)));
    }
}

}  // namespace

bool is_package(const fs::path& folder) {
    // A broken link counts, so that it is reported and the package's settings are not passed over.
    std::error_code error;
    return fs::exists(fs::symlink_status(folder / "problem.yaml", error));
}

bool is_meant_as_package(const fs::path& folder) {
    const auto has = [&](const char* name) {
        std::error_code error;
        return fs::is_directory(folder / name, error);
    };
    return is_package(folder) ||
           (has("data") && (has("input_validators") || has("problem_statement")));
}

bool is_package_name(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == name.npos;
}

PackageReading read_package(const fs::path& folder) {
    PackageReader reader = read(folder, false);
    std::vector<std::string> files = reader.files_in("");
    return {std::move(reader.package), in_order(std::move(reader.findings)), !reader.first_fatal,
            std::move(files)};
}

Package read_package_for_grading(const fs::path& folder, std::vector<std::string>* warnings) {
    PackageReader reader = read(folder, true);
    if (reader.first_fatal) throw std::runtime_error(in_one_line(*reader.first_fatal));
    if (warnings != nullptr) add_one_line_for_each_code(*warnings, reader.findings);
    return std::move(reader.package);
}

}  // namespace grader
