#include "grader/grade/grade.h"

#include "grader/grade/solution_runs.h"
#include "grader/os/interrupt.h"

namespace grader {
namespace {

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
