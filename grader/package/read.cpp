#include "grader/package/read.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <tuple>

#include "grader/os/files.h"
#include "grader/os/text.h"
#include "grader/package/read/package_reader.h"
#include "grader/package/read/settings.h"

namespace grader {
namespace {

PackageReader read(const fs::path& folder, bool for_grading, bool checks_contents = false) {
    PackageReader reader;
    reader.package.folder = folder;
    reader.for_grading = for_grading;
    if (is_polygon_package(folder)) {
        read_polygon(reader);
        check_unused_programs(reader);
        return reader;
    }
    list_tree(reader);
    if (!read_problem_yaml(reader)) return reader;
    read_output_validators(reader);
    if (!for_grading) read_input_validators(reader);
    read_cases(reader);
    read_groups(reader);
    refuse_lost_settings(reader);
    check_unused_programs(reader);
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

SettingsLookup settings_lookup(const fs::path& folder,
                               const std::map<std::string, std::string>& unwritten) {
    const auto reader =
        std::make_shared<PackageReader>(PackageReader{.package = {folder}, .unwritten = unwritten});
    list_tree(*reader);
    read_problem_yaml(*reader);
    read_output_validators(*reader);
    for (const auto& [path, text] : unwritten) reader->tree[path] = {};
    return [reader, mutex = std::make_shared<std::mutex>()](
               const std::string& name, const std::optional<std::string>& own_yaml) {
        const std::scoped_lock lock(*mutex);
        const std::string base = "data/" + name;
        if (own_yaml) {
            reader->unwritten[base + ".yaml"] = *own_yaml;
            reader->tree[base + ".yaml"] = {};
        }
        CaseSettings settings = package_settings(*reader);
        for (auto end = base.find('/'); end != base.npos; end = base.find('/', end + 1)) {
            settings = with_folder_settings(*reader, base.substr(0, end), settings);
        }
        settings = with_case_settings(*reader, base + ".yaml", settings);
        TestCase test{.name = name,
                      .checker_arguments = settings.output_validator_arguments,
                      .arguments = settings.arguments,
                      .validator_arguments = settings.input_validator_arguments};
        if (const fs::path files = reader->path_of(base + ".files"); fs::is_directory(files))
            test.files = files;
        return test;
    };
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
