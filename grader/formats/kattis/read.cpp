// A package in either of Kattis' formats, read in steps.
#include <algorithm>
#include <mutex>

#include "grader/formats/kattis/generators_yaml.h"
#include "grader/formats/kattis/settings.h"
#include "grader/formats/reader.h"
#include "grader/os/text.h"

namespace grader {
namespace {

SettingsLookup settings_lookup(const fs::path& folder, const std::vector<std::string>& emptied) {
    const auto reader = std::make_shared<PackageReader>();
    reader->problem.folder = folder;
    list_tree(*reader);
    read_problem_yaml(*reader);
    read_output_validators(*reader);
    for (const std::string& path : emptied) reader->unwritten[path] = "";
    return [reader, mutex = std::make_shared<std::mutex>()](
               const std::string& input, const std::optional<std::string>& own_yaml) {
        const std::scoped_lock lock(*mutex);
        const std::string base = fs::path(input).replace_extension();
        if (own_yaml) {
            reader->unwritten[base + ".yaml"] = *own_yaml;
            reader->tree[base + ".yaml"] = {};
        }
        TestCase test = package_settings(*reader);
        for (auto end = base.find('/'); end != base.npos; end = base.find('/', end + 1)) {
            test = with_folder_settings(*reader, base.substr(0, end), test);
        }
        test = with_case_settings(*reader, base + ".yaml", test);
        if (const fs::path files = reader->path_of(base + ".files"); fs::is_directory(files)) {
            test.files = files;
        }
        return test;
    };
}

// A limit or a flag under a name of the author's own, such as `timelimit`, must not give way to the
// default. It does no harm where the package also states it properly.
void refuse_lost_settings(PackageReader& reader) {
    const Problem& problem = reader.problem;
    Words unstated;
    if (!problem.stated.seconds) unstated.emplace_back("time_limit");
    if (!problem.stated.memory_mib) {
        unstated.insert(unstated.end(), {"memory", "memory_limit", "mem_limit"});
    }
    if (!problem.stated.output_mib) unstated.insert(unstated.end(), {"output", "output_limit"});
    const auto has_flags = [](const TestCase& each) { return !each.checker_arguments.empty(); };
    if (problem.checkers.programs.empty() && std::ranges::none_of(problem.cases, has_flags)) {
        unstated.insert(unstated.end(),
                        {"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance",
                         "case_sensitive", "space_change_sensitive"});
    }
    for (const auto& [key, index] : reader.unknown_keys) {
        if (nearest_match(key, unstated).empty()) continue;
        reader.findings[index].severity = Severity::error;
        reader.can_judge = false;
        if (!reader.obstacle_to_grading) reader.obstacle_to_grading = reader.findings[index];
    }
}

}  // namespace

// One that has lost its problem.yaml counts, as does a broken link, so that this is reported and
// the cases are not graded without their settings.
bool is_kattis_package(const fs::path& folder) {
    std::error_code error;
    const auto has = [&](const char* name) {
        return fs::exists(fs::symlink_status(folder / name, error));
    };
    return has("problem.yaml") ||
           (has("data") && !has("domjudge-problem.ini") &&
            (has("input_validators") || has("problem_statement") || has("statement")));
}

void read_kattis(PackageReader& reader) {
    Problem& problem = reader.problem;
    problem.settings_file = problem.folder / "problem.yaml";
    problem.data_folder = problem.folder / "data";
    problem.list.read_settings = std::bind_front(settings_lookup, problem.folder);
    list_tree(reader);
    if (!read_problem_yaml(reader)) return;
    problem.judge = {.keeps_exact_bytes = true,
                     .builds_strictly = !reader.is_domjudge(),
                     .refuses_stray_scores = reader.is_legacy() && !problem.type.scoring};
    if (!reader.has_file("problem.yaml")) problem.settings_file = problem.folder / domjudge_ini;
    problem.rules.shebang_names_python = reader.is_legacy();
    read_output_validators(reader);
    read_input_validators(reader);
    read_testlib_programs(reader);
    if (!read_cases_at_root(reader)) read_cases(reader);
    read_groups(reader);
    refuse_lost_settings(reader);
    check_unused_programs(reader);
    read_statements(reader);
    read_submissions(reader);
    check_layout(reader);
    if (reader.checks_contents) check_contents(reader);
    if (const fs::path file = problem.folder / "generators/generators.yaml";
        fs::is_regular_file(file)) {
        CaseList list = read_generators_yaml(problem, file, first_bytes(file, max_yaml_bytes + 1));
        list.read_settings = problem.list.read_settings;
        problem.list = std::move(list);
    }
}

}  // namespace grader
