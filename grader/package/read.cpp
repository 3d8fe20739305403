#include "grader/package/read.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "grader/os/files.h"
#include "grader/os/text.h"
#include "grader/package/read/package_reader.h"
#include "grader/package/read/settings.h"

namespace grader {
namespace {

// A broken link counts, so that it is reported and the package's settings are not passed over.
bool has_problem_yaml(const fs::path& folder) {
    std::error_code error;
    return fs::exists(fs::symlink_status(folder / "problem.yaml", error));
}

bool is_polygon_package(const fs::path& folder) {
    const fs::path file = folder / "problem.xml";
    // Without its zeros, UTF-16 reads as ASCII.
    return !has_problem_yaml(folder) && is_file_with(file, R_OK) &&
           contains(replaced(first_bytes(file, mib), {"\0", 1}, ""), "<judging");
}

PackageReader read(const fs::path& folder, bool for_grading, bool checks_contents = false) {
    PackageReader reader;
    reader.package.folder = folder;
    reader.for_grading = for_grading;
    if (is_polygon_package(folder)) {
        read_polygon(reader);
        return reader;
    }
    list_tree(reader);
    if (!read_problem_yaml(reader)) return reader;
    read_output_validators(reader);
    if (!for_grading) read_input_validators(reader);
    read_cases(reader);
    read_groups(reader);
    refuse_lost_settings(reader);
    if (for_grading) return reader;
    read_statements(reader);
    read_submissions(reader);
    check_layout(reader);
    if (checks_contents) check_contents(reader);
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
    return has_problem_yaml(folder) || is_polygon_package(folder);
}

std::vector<TestCase> settings_of_cases(const fs::path& folder,
                                        const std::vector<std::string>& names,
                                        const std::map<std::string, std::string>& unwritten) {
    PackageReader reader{.package = {folder}, .unwritten = unwritten};
    list_tree(reader);
    read_problem_yaml(reader);
    for (const auto& [path, text] : unwritten) reader.tree[path] = {};
    std::vector<TestCase> tests;
    for (const std::string& name : names) {
        const std::string base = "data/" + name;
        CaseSettings settings = package_settings(reader);
        for (auto end = base.find('/'); end != base.npos; end = base.find('/', end + 1)) {
            settings = with_folder_settings(reader, base.substr(0, end), settings);
        }
        settings = with_case_settings(reader, base + ".yaml", settings);
        tests.push_back({name,
                         {},
                         {},
                         settings.output_validator_arguments,
                         settings.arguments,
                         settings.input_validator_arguments});
        if (reader.has_folder(base + ".files")) tests.back().files = folder / (base + ".files");
    }
    return tests;
}

std::optional<fs::path> package_holding(const fs::path& path) {
    for (fs::path folder = fs::absolute(path).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (is_package(folder)) return path.is_absolute() ? folder : fs::proximate(folder);
    }
    return std::nullopt;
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

PackageReading read_package(const fs::path& folder, bool checks_contents) {
    PackageReader reader = read(folder, false, checks_contents);
    std::vector<std::string> files = reader.files_in("");
    return {std::move(reader.package), in_order(std::move(reader.findings)), !reader.first_fatal,
            std::move(files)};
}

Package read_package_for_grading(const fs::path& folder, std::vector<std::string>* warnings) {
    PackageReader reader = read(folder, true);
    if (reader.first_fatal) throw std::runtime_error(in_one_line(*reader.first_fatal));
    if (warnings != nullptr) add_one_line_for_each_code(*warnings, in_order(reader.findings));
    return std::move(reader.package);
}

}  // namespace grader
