// A folder that holds packages, in the order of its problems.yaml.
#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/formats.h"
#include "grader/formats/reader.h"
#include "grader/os/yaml.h"

namespace grader {
namespace {

// An id never names an archived copy or an export further down. One that is missing gets its
// path all the same, so that it is reported.
fs::path place_of(const fs::path& folder, const std::string& id) {
    for (const std::string& name : {id, id + ".zip", "problems/" + id, "problems/" + id + ".zip"}) {
        if (fs::exists(folder / name)) return folder / name;
    }
    return folder / id;
}

bool has(const std::vector<ContestProblem>& problems, const fs::path& path) {
    return std::ranges::count(problems, path, &ContestProblem::path) > 0;
}

std::vector<ContestProblem> listed_in(const fs::path& folder) {
    const fs::path list = folder / "problems.yaml";
    std::vector<ContestProblem> problems;
    if (!fs::exists(list)) return problems;
    YamlReader yaml(read_file(list, max_yaml_bytes));
    for (const YamlNode& entry : YamlReader::one_or_many(yaml.root())) {
        const std::string id = yaml.text(entry["id"]).value_or("");
        const fs::path path = place_of(folder, id);
        if (id.empty() || has(problems, path)) yaml.reject(entry, "a map with an id of its own");
        const std::string label = yaml.text(entry["label"]).value_or("");
        if (!label.empty() && std::ranges::count(problems, label, &ContestProblem::label) > 0) {
            yaml.reject(entry["label"], "a label of its own");
        }
        problems.push_back({path, label});
    }
    for (const YamlFault& fault : yaml.faults()) {
        throw std::runtime_error(
            fmt::format("{}:{}: {}", list.native(), fault.position.line, fault.message));
    }
    return problems;
}

bool is_list(const fs::path& path) {
    return path.filename() == "problems.yaml";
}

// Whether it is what is left of a problem: a cut zip, a link to nothing, or a folder that has lost
// its settings.
bool is_damaged(const fs::path& path) {
    if (is_zip_file(path)) return contents_of_zip(path) == ZipContents::damaged;
    std::error_code unreadable;
    if (fs::is_symlink(path, unreadable) && !fs::exists(path, unreadable)) {
        return !path.has_extension() || path.extension() == ".zip";
    }
    return fs::exists(path / "submissions/accepted", unreadable) ||
           fs::exists(path / "data/secret", unreadable);
}

}  // namespace

std::vector<ContestProblem> contest_in(const fs::path& folder) {
    std::vector<ContestProblem> problems = listed_in(folder);
    // Loose cases may well lie in some data/secret.
    if (problems.empty() && problems_below(folder).empty()) return {};
    const std::vector<fs::path> found = problems_below(
        folder, [](const fs::path& path) { return is_list(path) || is_damaged(path); });
    // Each day of a contest may have a list of its own.
    for (const fs::path& path : found) {
        if (!is_list(path)) continue;
        for (const ContestProblem& each : listed_in(path.parent_path())) {
            if (!has(problems, each.path)) problems.push_back(each);
        }
    }
    for (const fs::path& path : found) {
        if (is_list(path) || has(problems, path)) continue;
        const auto is_its_folder = [&](const fs::path& other) {
            return is_zip_file(path) && !is_zip_file(other) && other.filename() == path.stem();
        };
        problems.push_back(
            {.path = path, .may_be_export = std::ranges::any_of(found, is_its_folder)});
    }
    return problems;
}

}  // namespace grader
