#include "grader/grade/grade.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <stdexcept>
#include <system_error>

#include "grader/compile/executable.h"
#include "grader/grade/solution_runs.h"
#include "grader/os/interrupt.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A whole solution is compiled by only one shard. But with fewer than this for each, one slow
// solution would keep its shard busy long after the others.
constexpr std::size_t fewest_whole_solutions = 8;

// 0 unless the text is all digits.
std::size_t number_in(std::string_view text) {
    std::size_t number = 0;
    return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

bool can_read(const fs::path& file) {
    return ::access(file.c_str(), R_OK) == 0;
}

// What cannot be examined may be someone's work, so it gets a row that says why it was not judged.
bool is_submission(const fs::path& file, const Compiler& compiler) {
    std::error_code error;
    return compiler.recognises(file) || fs::is_directory(file, error) ||
           (!can_read(file) && !file.has_extension());
}

// Why a file that looks like a solution is not one. Empty for any other file.
std::string why_not_graded(const fs::path& file, const Compiler& compiler) {
    if (!can_read(file)) return "it cannot be read";
    const std::string extension = in_lower_case(file.extension());
    if (is_among(extension, {".o", ".csv", ".html", ".json", ".xml"}) ||
        is_named_as_library(file)) {
        return "";
    }
    if (std::error_code error; fs::is_regular_file(file, error)) {
        std::string obstacle = obstacle_to_starting(first_bytes(file, 8));
        if (!obstacle.empty()) return obstacle;
    }
    // As in main.cpp.txt.
    const bool renamed = compiler.language_name(file.stem()) != executable_language;
    if (renamed || is_in_unsupported_language(file) ||
        is_among(extension, {".bash", ".ipynb", ".jar", ".sh"})) {
        return extension + " is not the extension of a known language";
    }
    return "";
}

// Whether it is PACKAGE/submissions/VERDICT/NAME, which the format makes one program.
bool is_program_of_package(const fs::path& folder) {
    std::error_code error;
    const fs::path submissions = fs::canonical(folder / "../..", error);
    return !error && submissions.filename() == "submissions" &&
           fs::exists(submissions.parent_path() / "problem.yaml", error);
}

// The folder at or below `folder` that is one program and holds the file. Empty if there is none.
fs::path program_holding(fs::path folder, const fs::path& name) {
    for (const fs::path& part : name) {
        if (is_program_of_package(folder)) return folder;
        folder /= part;
    }
    return {};
}

void add_folder(const fs::path& folder, const Compiler& compiler, Solutions& found) {
    const std::size_t before = found.files.size();
    for (const fs::path& name : files_below(folder, UnreadableFolder::list)) {
        const fs::path file = folder / name;
        if (const fs::path program = program_holding(folder, name); !program.empty()) {
            if (found.files.size() == before || found.files.back() != program) {
                found.files.push_back(program);
            }
            continue;
        }
        if (is_submission(file, compiler)) {
            found.files.push_back(file);
            continue;
        }
        found.passed_over.push_back(file);
        if (const std::string why = why_not_graded(file, compiler); !why.empty()) {
            found.warnings.push_back(fmt::format("passed over {}: {}", file.native(), why));
        }
    }
    if (found.files.size() == before) {
        throw std::runtime_error(folder.native() +
                                 ": holds no executable, and no source in a known language");
    }
}

// One solution's work.
struct Row {
    Toolbox* toolbox = nullptr;
    RunCache* cache = nullptr;
    std::string key;
};

Result grade_one(const Row& row, const fs::path& solution, const std::vector<std::size_t>& cases,
                 const GradeSettings& settings, Progress& progress) {
    const Problem& problem = row.toolbox->problem;
    SolutionRuns runs(*row.toolbox, solution, progress, row.cache, row.key);
    runs.starts_warm = settings.warm;
    // A shard cannot know which cases the groups will need, so it runs all of its own.
    const bool has_groups = !problem.groups.empty();
    const bool is_scored = has_groups && cases.size() == problem.cases.size();
    std::vector<std::size_t> needed;
    if (settings.all_cases || !is_scored) {
        needed = runs.run_in_order(cases, [&](std::size_t, const Run& run) {
            return run.failed() && !settings.all_cases && !has_groups;
        });
    }
    const auto score = is_scored ? std::optional(runs.run_groups(needed)) : std::nullopt;
    progress.settled_cases += cases.size() - runs.asked();
    return runs.result(cases, needed, score);
}

}  // namespace

std::optional<Shard> parse_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const Shard shard{number_in(text.substr(0, slash)), number_in(text.substr(slash + 1))};
    const bool fits =
        1 <= shard.number && shard.number <= shard.count && shard.count <= most_shards;
    return fits ? std::optional(shard) : std::nullopt;
}

ShardPlan::ShardPlan(Shard shard, const std::vector<std::filesystem::path>& solutions,
                     std::size_t case_count)
    : shard_(shard), case_count_(case_count), ranks_(solutions.size()) {
    std::vector<std::size_t> order(solutions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return solutions[i].native(); });
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = rank;

    const std::size_t each = solutions.size() / shard.count;
    if (each >= fewest_whole_solutions) first_split_ = each * shard.count;
}

std::vector<std::size_t> ShardPlan::cases_of(std::size_t solution) const {
    const std::size_t rank = ranks_[solution];
    std::vector<std::size_t> cases;
    for (std::size_t index = 0; index < case_count_; ++index) {
        // Each solution starts one case further on, so that no shard gets the heaviest of them all.
        const std::size_t turn =
            rank < first_split_ ? rank : rank * case_count_ + (index + rank) % case_count_;
        if (turn % shard_.count == shard_.number - 1) cases.push_back(index);
    }
    return cases;
}

Solutions find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler) {
    Solutions found;
    for (const fs::path& path : paths) {
        std::error_code error;
        // A dangling link is a bad submission, where a name that is not there is a slip.
        if (!fs::exists(fs::symlink_status(path, error))) {
            throw std::system_error(error, path.native() + ": cannot read");
        }
        if (fs::is_directory(path, error) && can_read(path)) {
            add_folder(path, compiler, found);
        } else {
            found.files.push_back(path);
        }
    }
    return found;
}

Grades grade(Toolbox& toolbox, const std::vector<fs::path>& solutions,
             const GradeSettings& settings, Progress& progress) {
    const std::size_t case_count = toolbox.problem.cases.size();
    progress.begin("grading", solutions.size() * case_count);
    const ShardPlan plan(settings.shard, solutions, case_count);
    std::map<Toolbox*, RunCache> caches;
    std::vector<Row> rows(solutions.size());
    // A copy waits until its original is done, and then finds the verdicts in the store.
    std::vector<std::size_t> originals;
    std::vector<std::size_t> copies;
    std::set<std::string> seen;
    for (std::size_t i = 0; i < solutions.size(); ++i) {
        throw_if_interrupted();
        const std::size_t in_share = plan.cases_of(i).size();
        progress.settled_cases += case_count - in_share;
        if (in_share == 0) {
            ++progress.finished_solutions;
            continue;
        }
        Row& row = rows[i] = {&toolbox.for_solution(solutions[i])};
        if (settings.store.empty()) {
            row.toolbox->build_checker();
        } else {
            row.cache =
                &caches.try_emplace(row.toolbox, settings.store, *row.toolbox).first->second;
            row.key = row.cache->key_of(solutions[i]);
        }
        (row.key.empty() || seen.insert(row.key).second ? originals : copies).push_back(i);
    }

    Grades grades{std::vector<Result>(solutions.size())};
    std::mutex spilling;
    for (const std::vector<std::size_t>* batch : {&originals, &copies}) {
        toolbox.pool.for_each(batch->size(), [&](std::size_t at, Job&) {
            const std::size_t i = progress.current_solution = (*batch)[at];
            Result& result = grades.results[i] =
                grade_one(rows[i], solutions[i], plan.cases_of(i), settings, progress);
            ++progress.finished_solutions;
            if (result.has_failed()) ++progress.failed_solutions;
            const std::scoped_lock lock(spilling);
            if (settings.spill) settings.spill->put_away(result);
        });
    }
    std::erase_if(grades.results, [](const Result& each) { return each.path.empty(); });
    for (const auto& [owner, cache] : caches) {
        if (const auto warning = cache.warning()) grades.warnings.push_back(*warning);
    }
    return grades;
}

}  // namespace grader
