#include "grader/formats/formats.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/formats/reader.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"
#include "grader/problem/test_set.h"

namespace grader {

// The table's functions, each in its format's file.
bool is_kattis_package(const fs::path& folder);
void read_kattis(PackageReader& reader);
Export as_kattis_legacy(const Reading& reading);
Export as_kattis_2025_09(const Reading& reading);
Export as_domjudge(const Reading& reading);
bool is_polygon_package(const fs::path& folder);
void read_polygon(PackageReader& reader);
Export as_dmoj(const Reading& reading);
Export as_flat(const Reading& reading);

namespace {

bool has(const fs::path& folder, const char* file) {
    return is_file_with(folder / file, F_OK);
}

// Other tools use this file's name too, so beside loose cases it means nothing.
bool has_without_cases(const fs::path& folder, const char* file) {
    const auto is_input = [](const fs::path& each) { return each.extension() == ".in"; };
    return has(folder, file) && std::none_of(fs::directory_iterator(folder), {}, is_input);
}

using enum Format::Holds;

// The first row that detects a folder has it.
constexpr auto format_table = std::to_array<Format>({
    {"polygon", "Polygon (problem.xml)", is_polygon_package, read_polygon},
    {"kattis", "a legacy package, for Kattis and verifyproblem", is_kattis_package, read_kattis,
     as_kattis_legacy, whole_package},
    {"kattis-2025-09", "a 2025-09 package, for BAPCtools", nullptr, nullptr, as_kattis_2025_09,
     whole_package},
    {"domjudge", "an archive for DOMjudge (domjudge-problem.ini)", is_domjudge_package, read_kattis,
     as_domjudge},
    {"dmoj", "the cases and settings of DMOJ (init.yml)",
     [](const fs::path& folder) { return has(folder, "init.yml"); }, nullptr, as_dmoj, judging,
     true},
    {"flat", "1.in, 1.out, 2.in and so on", nullptr, nullptr, as_flat, bare_data, true},
    {"tps", "a task of IOI's tps (problem.json)",
     [](const fs::path& folder) { return has_without_cases(folder, "problem.json"); }},
    {"cms", "a task of CMS (task.yaml)",
     [](const fs::path& folder) {
         return has(folder, "task.yaml") || has(folder, "task.yaml.orig");
     }},
    {"rime", "a problem of rime (PROBLEM)",
     [](const fs::path& folder) { return has(folder, "PROBLEM"); }},
    {"library-checker", "a problem of Library Checker (info.toml)",
     [](const fs::path& folder) { return has_without_cases(folder, "info.toml"); }},
});

const Format* format_of(const fs::path& folder) {
    const auto* found = std::ranges::find_if(format_table, [&](const Format& each) {
        return each.detect != nullptr && each.detect(folder);
    });
    return found != format_table.end() ? found : nullptr;
}

void gather_problems(const fs::path& folder, int levels, PathTest is_wanted_too,
                     std::vector<fs::path>& found) {
    std::error_code error;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
        throw_if_interrupted();
        if (entry.path().filename().native().starts_with('.')) continue;
        const bool is_folder = entry.is_directory(error);
        const bool is_problem =
            is_folder ? format_of(entry) != nullptr
                      : is_zip_file(entry) && contents_of_zip(entry) == ZipContents::package;
        if (is_problem || (is_wanted_too != nullptr && is_wanted_too(entry))) {
            found.push_back(entry);
        } else if (is_folder && levels > 1) {
            gather_problems(entry, levels - 1, is_wanted_too, found);
        }
    }
}

// In order of place, and each once, though two steps may meet the same fault.
void put_in_order(std::vector<Finding>& findings) {
    const auto key = [](const Finding& each) {
        return std::tie(each.file, each.line, each.column, each.code, each.message);
    };
    std::ranges::stable_sort(findings, {}, key);
    const auto same = [&](const Finding& a, const Finding& b) { return key(a) == key(b); };
    findings.erase(std::unique(findings.begin(), findings.end(), same), findings.end());
}

PackageReader read(const fs::path& folder, bool checks_contents) {
    if (is_zip_file(folder)) {
        const auto temporary = std::make_shared<TemporaryFolder>();
        const fs::path unpacked = unpack_zip(folder, temporary->path()).lexically_normal();
        const Format* format = format_of(unpacked);
        if (format == nullptr || format->read == nullptr) {
            throw std::runtime_error(
                folder.native() +
                ": holds no problem.yaml, problem.xml or domjudge-problem.ini at its top");
        }
        PackageReader reader =
            read(unpacked.has_filename() ? unpacked : unpacked.parent_path(), checks_contents);
        reader.problem.unpacked = temporary;
        return reader;
    }
    if (!fs::exists(folder)) throw std::runtime_error(folder.native() + ": does not exist");
    if (!is_package(folder)) {
        throw std::runtime_error(
            folder.native() +
            ": not a problem package: expected a folder with a problem.yaml or a problem.xml");
    }
    PackageReader reader{.checks_contents = checks_contents};
    Problem& problem = reader.problem;
    problem.folder = folder;
    // This is what the formats call typical of a judge. Our own default would fail sound packages.
    problem.limits.memory_bytes = 2048 * mib;
    format_of(folder)->read(reader);
    const StatedLimits& stated = problem.stated;
    if (stated.seconds) problem.limits.cpu_seconds = *stated.seconds;
    if (stated.memory_mib) problem.limits.memory_bytes = *stated.memory_mib * std::int64_t{mib};
    if (stated.output_mib) problem.limits.output_bytes = *stated.output_mib * std::int64_t{mib};
    reader.files = reader.files_in("");
    put_in_order(reader.findings);
    put_in_order(reader.findings_for_grading);
    return reader;
}

std::string in_one_line(const Finding& finding, std::size_t alike = 1) {
    return fmt::format("{}: {}{}. {}", place_of(finding), finding.message,
                       alike > 1 ? fmt::format(" (and {} alike)", alike - 1) : "", finding.remedy);
}

Problem package_for_grading(const fs::path& folder) {
    PackageReader reader = read(folder, false);
    if (reader.obstacle_to_grading) {
        throw std::runtime_error(in_one_line(*reader.obstacle_to_grading));
    }
    const std::vector<Finding>& findings = reader.findings_for_grading;
    std::set<std::string_view> told;
    for (const Finding& finding : findings) {
        if (!told.insert(finding.code).second) continue;
        reader.problem.warnings.push_back(
            in_one_line(finding, std::ranges::count(findings, finding.code, &Finding::code)));
    }
    return std::move(reader.problem);
}

}  // namespace

std::span<const Format> formats() {
    return format_table;
}

bool is_package(const fs::path& folder) {
    if (is_zip_file(folder)) return true;
    const Format* format = format_of(folder);
    if (format == nullptr || format->read != nullptr) return format != nullptr;
    throw std::runtime_error(fmt::format(
        "{}: this is {}, a format that is not read; a folder with only its cases can be used",
        folder.native(), format->description));
}

bool is_package_name(std::string_view name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == name.npos;
}

std::vector<fs::path> problems_below(const fs::path& folder, PathTest is_wanted_too) {
    std::vector<fs::path> found;
    gather_problems(folder, 3, is_wanted_too, found);
    std::ranges::sort(found);
    return found;
}

std::optional<fs::path> package_holding(const fs::path& path) {
    for (fs::path folder = fs::absolute(path).lexically_normal(); folder.has_relative_path();) {
        folder = folder.parent_path();
        if (format_of(folder) != nullptr) {
            return path.is_absolute() ? folder : fs::proximate(folder);
        }
    }
    return std::nullopt;
}

Reading read_package(const fs::path& folder, bool checks_contents) {
    PackageReader reader = read(folder, checks_contents);
    return std::move(static_cast<Reading&>(reader));
}

std::optional<fs::path> package_with_data(const fs::path& path) {
    if (!fs::exists(path) || is_package(path)) return std::nullopt;
    const fs::path place =
        fs::weakly_canonical(fs::absolute(path / "..").lexically_normal()) / last_name_of(path);
    const std::optional<fs::path> holder = package_holding(place);
    if (!holder || format_of(*holder)->read == nullptr) return std::nullopt;
    const fs::path inner = place.lexically_relative(*holder);
    const bool is_data = inner == "data" || is_inside(inner, "data/sample") ||
                         is_inside(inner, "data/secret") ||
                         (is_inside(inner, "tests") && is_polygon_package(*holder));
    return is_data ? std::optional(fs::proximate(*holder)) : std::nullopt;
}

Problem narrowed_to(Problem problem, const fs::path& path) {
    const auto place_of = [](const fs::path& file) {
        return fs::weakly_canonical(fs::absolute(file / "..").lexically_normal()) /
               last_name_of(file);
    };
    std::vector<TestCase> kept;
    std::map<std::size_t, std::size_t> indices;
    for (std::size_t i = 0; i < problem.cases.size(); ++i) {
        if (!is_inside(place_of(problem.cases[i].input.file), place_of(path))) continue;
        indices[i] = kept.size();
        kept.push_back(problem.cases[i]);
    }
    if (kept.empty()) throw std::runtime_error(path.native() + ": no case of its package is there");
    if (kept.size() == problem.cases.size()) return problem;
    for (Submission& submission : problem.submissions) {
        for (Expectation& rule : submission.expectations) {
            std::erase_if(rule.cases, [&](std::size_t index) { return !indices.contains(index); });
            for (std::size_t& index : rule.cases) index = indices[index];
        }
    }
    problem.cases = std::move(kept);
    problem.groups.clear();
    problem.type.scoring = false;
    return problem;
}

Problem read_for_grading(const fs::path& path, bool has_checker) {
    if (is_package(path)) {
        Problem problem = package_for_grading(path);
        const EmptyAnswer empty =
            problem.checkers.programs.empty() ? EmptyAnswer::warn : EmptyAnswer::allow;
        for (const std::string& warning : data_warnings(problem.cases, empty)) {
            problem.warnings.push_back(warning);
        }
        return problem;
    }
    if (fs::is_regular_file(path) && is_input_file(path)) {
        const fs::path answer = fs::path(path).replace_extension(".ans");
        Problem problem{
            .cases = {{path.stem(),
                       {path},
                       {fs::exists(answer) ? answer : fs::path(path).replace_extension(".out")}}}};
        problem.warnings = data_warnings(problem.cases, EmptyAnswer::warn);
        return problem;
    }
    if (auto samples = read_samples(path)) return std::move(*samples);
    // The search is not as deep as the listing of cases, which then shows any that lie deeper.
    std::vector<fs::path> problems = problems_below(path);
    TestSet tests = problems.empty() ? tests_in_folder(path, has_checker ? EmptyAnswer::allow
                                                                         : EmptyAnswer::refuse)
                                     : TestSet();
    for (const fs::path& folder : folders_holding(tests.cases)) {
        const std::optional<fs::path> holder = package_holding(folder);
        if (holder && is_inside(*holder, fs::canonical(path))) problems.push_back(*holder);
    }
    if (!problems.empty()) {
        throw std::runtime_error(fmt::format("{}: holds whole problems; name one, such as {}",
                                             path.native(), problems.front().native()));
    }
    if (const fs::path xml = path / "problem.xml"; fs::exists(xml)) {
        tests.warnings.push_back(xml.native() +
                                 ": has no <judging>, so no limit or checker is taken from it");
    }
    return {.cases = std::move(tests.cases), .warnings = std::move(tests.warnings)};
}

}  // namespace grader
