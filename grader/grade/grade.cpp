// A job takes a solution, compiles it and scans its cases. When no solution is left to take, it
// helps with the cases of the others, so that even one solution uses every core.
// What a store holds is taken from it first, and a solution with nothing to run is not compiled.
#include "grader/grade/grade.h"

#include <algorithm>
#include <mutex>
#include <set>
#include <stdexcept>

#include "grader/grade/spill_file.h"
#include "grader/judge/hints.h"
#include "grader/judge/scoring.h"
#include "grader/os/interrupt.h"
#include "grader/store/stored_verdicts.h"
#include "grader/warm/warm_servers.h"

namespace grader {
namespace {

// One solution's work.
struct Row {
    Result& submission;
    // The indices of its cases in this shard. A position in this is one in Result::cases.
    std::vector<std::size_t> share;
    // The positions that the store lacks.
    std::vector<std::size_t> missing;
    std::optional<StoredVerdicts::Entry> stored;
    // Once it is compiled.
    std::optional<WarmServers> servers;
    std::optional<Judge> judge;
};

struct Grading {
    const Problem& problem;
    const std::vector<fs::path>& solutions;
    const GradeSettings& settings;
    Compiler& compiler;
    Pool& pool;
    Progress& progress;

    const ShardPlan plan{settings.shard, solutions, problem.cases.size()};
    CaseLoader loader{problem.cases};
    const std::vector<std::size_t> firsts =
        problem.groups.empty() ? std::vector<std::size_t>() : first_alike(problem.cases);
    // Each solution's key in the store, if there is one.
    std::vector<std::string> keys{solutions.size()};
    std::vector<Result> submissions{solutions.size()};
    // For the output judge and the spill file.
    std::mutex mutex;
    std::optional<Checker> outputs;

    std::vector<Result> grade_all() {
        if (!settings.stored) build_checkers();
        // A copy waits until its original is done, and then finds the verdicts in the store.
        std::vector<std::size_t> originals;
        std::vector<std::size_t> copies;
        std::set<std::string> seen;
        for (std::size_t solution = 0; solution < solutions.size(); ++solution) {
            throw_if_interrupted();
            const std::size_t in_share = plan.cases_of(solution).size();
            progress.settled_cases += problem.cases.size() - in_share;
            if (in_share == 0) {
                ++progress.finished_solutions;
                continue;
            }
            std::string& key = keys[solution];
            if (settings.stored) key = key_of(solutions[solution]);
            (key.empty() || seen.insert(key).second ? originals : copies).push_back(solution);
        }
        for (const std::vector<std::size_t>* each : {&originals, &copies}) {
            pool.for_each(each->size(), [&](std::size_t i, Job& job) { grade((*each)[i], job); });
        }
        if (settings.shard.count > 1) {
            std::erase_if(submissions, [](const Result& each) { return each.path.empty(); });
        }
        return std::move(submissions);
    }

    // Empty if it cannot be built. Then build_solution() gives the cause.
    std::string key_of(const fs::path& solution) {
        try {
            return compiler.identity(solution, problem.limits, problem.rules_for(solution));
        } catch (const std::runtime_error&) {
            return "";
        }
    }

    // When they are first needed, which is never if the store has everything.
    void build_checkers() {
        const std::scoped_lock guard(mutex);
        if (!outputs) outputs.emplace(problem.checkers);
    }

    // With groups a failure ends nothing, since a shard cannot know which cases they will need.
    bool ends_row(const Run& result) const {
        return result.failed() && !settings.all_cases && problem.groups.empty();
    }

    void grade(std::size_t solution, Job& job) {
        progress.current_solution = solution;
        Result& submission = submissions[solution];
        submission.path = solutions[solution];
        submission.language = compiler.language_name(submission.path);
        Row row{submission, plan.cases_of(solution)};
        submission.is_partial = row.share.size() < problem.cases.size();

        recall(row, keys[solution]);
        progress.settled_cases += row.share.size() - row.missing.size();
        if (!problem.groups.empty() && !submission.is_partial && !submission.compile_error) {
            run_groups(row, solution);
        } else if (!row.missing.empty()) {
            run_missing(row, solution, job);
        }

        submission.cases.shrink_to_fit();
        submission.hint = hint_for(submission);
        ++progress.finished_solutions;
        if (submission.has_failed()) ++progress.failed_solutions;
        const std::scoped_lock guard(mutex);
        if (settings.spill) settings.spill->put_away(submission);
    }

    // Fills in what the store has, and notes what is missing.
    void recall(Row& row, const std::string& key) {
        Result& submission = row.submission;
        if (!key.empty()) {
            row.stored.emplace(*settings.stored, submission.path, key);
            submission.compile_error = row.stored->take_compile_error();
        }
        if (submission.compile_error) return;
        for (const std::size_t index : row.share) {
            const auto result = row.stored ? row.stored->take_result(index) : std::nullopt;
            if (!result) row.missing.push_back(submission.cases.size());
            submission.cases.push_back(result.value_or(Run()));
            if (result && ends_row(*result)) break;
        }
    }

    void compile(Row& row, const std::string& key, Job& job) {
        Result& submission = row.submission;
        build_checkers();
        Build build = build_solution(submission, problem, compiler, job.runner);
        if (row.stored) {
            row.stored->warn_of_damage();
            // It may have been edited while it waited for its turn.
            if (key_of(submission.path) != key) {
                row.stored.reset();
            } else if (submission.compile_error && !build.error_may_pass) {
                row.stored->keep_compile_error(*submission.compile_error);
            }
        }
        if (!build.program) return;
        row.judge.emplace(problem, *outputs, build);
        // A server costs a few cold runs to start.
        if (settings.warm && row.missing.size() > 3 &&
            !may_depend_on_process(submission.path, build.language)) {
            row.judge->start_from(&row.servers.emplace(build, pool.size(), compiler, job.runner));
        }
    }

    Run run_case(Row& row, std::size_t index, Job& job) {
        const TestCase& test = problem.cases[index];
        const auto loaded = loader.get(index);
        // It is not stored, since its time leaves out starting up.
        if (const auto warm = row.judge->pass_warm(test, *loaded, job)) {
            return for_report(*loaded, *warm);
        }
        Run result = for_report(*loaded, row.judge->run_cold(test, *loaded, job.runner));
        if (row.stored) row.stored->keep_result(index, result);
        return result;
    }

    // Runs what the groups ask for. A case that is linked into several is run once.
    void run_groups(Row& row, std::size_t solution) {
        Result& submission = row.submission;
        std::vector<Run>& results = submission.cases;
        for (const std::size_t index : row.missing) results[index].skipped = true;
        std::mutex guard;
        std::once_flag compiled;
        std::size_t runs = 0;
        const auto run_case = [&](std::size_t index, Job& job) {
            std::unique_lock lock(guard);
            Run result = results[results[index].skipped ? firsts[index] : index];
            lock.unlock();
            if (result.skipped) {
                std::call_once(compiled, [&] { compile(row, keys[solution], job); });
                if (!row.judge) return Outcome{Verdict::judge_error};
                progress.current_solution = solution;
                result = this->run_case(row, firsts[index], job);
            }
            lock.lock();
            for (const std::size_t own : {index, firsts[index]}) {
                if (!results[own].skipped) continue;
                results[own] = result;
                ++runs;
                ++progress.settled_cases;
            }
            return result.outcome;
        };
        build_checkers();
        std::vector<std::size_t> counted;
        if (settings.all_cases) pool.for_each(results.size(), run_case);
        const Score score = grader::run_groups(problem, *outputs, run_case, pool, counted);
        progress.settled_cases += row.missing.size() - runs;
        if (!submission.message().empty()) return results.clear();
        // Other jobs may have run cases that one job would not have.
        std::ranges::sort(counted);
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (!settings.all_cases && !std::ranges::binary_search(counted, i)) {
                results[i] = {.skipped = true};
            }
            results[i].name = problem.cases[i].name;
        }
        submission.score = score;
        if (!score.fault.empty()) submission.judge_error = score.fault;
    }

    void run_missing(Row& row, std::size_t solution, Job& own) {
        std::vector<Run>& results = row.submission.cases;
        compile(row, keys[solution], own);
        std::atomic<std::size_t> runs = 0;
        const std::size_t made =
            pool.scan(row.judge ? row.missing.size() : 0, [&](std::size_t at, Job& job) {
                progress.current_solution = solution;
                Run& result = results[row.missing[at]] =
                    run_case(row, row.share[row.missing[at]], job);
                ++runs;
                ++progress.settled_cases;
                return ends_row(result) ? Pool::Next::stop : Pool::Next::go_on;
            });
        progress.settled_cases += row.missing.size() - runs;
        // Other jobs may have run cases past the first failure, which one job would not have.
        if (made == 0) {
            results.clear();
        } else if (const std::size_t last = row.missing[made - 1]; ends_row(results[last])) {
            results.resize(last + 1);
        }
    }
};

}  // namespace

std::vector<Result> grade(const Problem& problem, const std::vector<fs::path>& solutions,
                          const GradeSettings& settings, Compiler& compiler, Pool& pool,
                          Progress& progress) {
    progress.begin("grading", solutions.size() * problem.cases.size());
    return Grading{problem, solutions, settings, compiler, pool, progress}.grade_all();
}

}  // namespace grader
