// DOMjudge's dialect of the legacy format. Its importer asks for little more than cases, so what
// only Kattis needs is no fault here. The steps of kattis/read.cpp read both.
#include <fmt/format.h>

#include "grader/formats/reader.h"

namespace grader {

bool is_domjudge_package(const fs::path& folder) {
    const auto is_input = [](const fs::path& each) { return each.extension() == ".in"; };
    // A contest may keep such a file as a template.
    return is_file_with(folder / domjudge_ini, F_OK) &&
           (fs::exists(folder / "data") ||
            std::any_of(fs::directory_iterator(folder), {}, is_input) ||
            problems_below(folder).empty());
}

// Kattis' tools have long asked for a uuid, so a package that has one is meant for them too.
void note_dialect(PackageReader& reader, const YamlNode& settings) {
    const bool has_ini = reader.has_file(domjudge_ini);
    if (reader.is_legacy() && settings["uuid"].is_null() &&
        (has_ini || (reader.has_file(".timelimit") && settings["name"].is_map()))) {
        reader.format = domjudge_format;
    }
}

bool read_cases_at_root(PackageReader& reader) {
    if (!reader.is_domjudge() || reader.has_folder("data")) return false;
    Problem& problem = reader.problem;
    for (const std::string& path : reader.children_of("")) {
        const std::string base = fs::path(path).replace_extension();
        if (!path.ends_with(".in")) continue;
        if (reader.has_file(base + ".out")) {
            problem.cases.push_back({"secret/" + base,
                                     {reader.path_of(path)},
                                     {reader.path_of(base + ".out")},
                                     reader.validator_flags});
        } else {
            reader.report(Harm::lost_case, "missing-answer", {path},
                          fmt::format("there is no {}.out", base));
        }
    }
    if (!problem.cases.empty()) problem.data_folder = problem.folder;
    return !problem.cases.empty();
}

}  // namespace grader
