// The one loop that runs a solution on many cases.
//
// `grade` (grade.h) and `check` each say which cases they want and when to stop. Here each run is
// taken from the cache or made, at most once, and then all are gathered into one Result. The
// solution is compiled only when the first run has to be made.
#pragma once

#include "grader/judge/judge.h"
#include "grader/run/pool.h"
#include "grader/store/gen_runs.h"
#include "grader/store/run_cache.h"
#include "grader/warm/warm_servers.h"

namespace grader {

// `check` gives a run more time than the limit, and derives its verdict at the limit afterwards.
struct Timing {
    std::function<double(std::size_t index)> seconds_for;
    // Whether the run is too slow for its rule. A busy machine only ever adds time, so such a run
    // is timed again, and is not kept in the cache.
    std::function<bool(std::size_t index, const Run&)> is_too_slow;
};

// The run as it would have ended under that limit, which is at most the time that it had.
Run under_limit(Run run, double seconds);

// Any number of jobs may ask for runs at once.
class SolutionRuns {
public:
    using IsLast = std::function<bool(std::size_t index, const Run&)>;

    // The cache may be null. If not, `key` is the solution's key in it.
    SolutionRuns(Toolbox& toolbox, const fs::path& solution, Progress& progress, RunCache* cache,
                 const std::string& key);

    // Whether cases start warm where they can. Each failure is then run again cold.
    bool starts_warm = false;
    std::optional<Timing> timing;
    // If set, a timed run is taken from these where it can be.
    GenRuns* gen_runs = nullptr;
    // The cases that are not to be run. In a group they count as passed.
    std::set<std::size_t> left_out;

    // Compiles the solution if that has not been tried, and says whether it can be run.
    bool compile();
    // Whether the cache may spare it that.
    bool was_timed_before() const { return stored_ && stored_->has_timings(); }

    // Runs the cases on all jobs, up to the first for which `is_last` holds. Returns those.
    std::vector<std::size_t> run_in_order(std::vector<std::size_t> cases, const IsLast& is_last);

    // Runs the cases that the groups need, under the limit if one is given, and adds them to
    // `needed`.
    Score run_groups(std::vector<std::size_t>& needed, std::optional<double> limit = {});

    // With a run for each of the `cases` that was `needed`, since other jobs may have run some that
    // one job would not have.
    Result result(const std::vector<std::size_t>& cases, std::vector<std::size_t> needed,
                  const std::optional<Score>& score, std::optional<double> limit = {}) const;

    // How many of the cases have been asked for, and so have counted towards the progress.
    std::size_t asked() const { return asked_.size(); }

private:
    const Run* recall(std::size_t index);
    const Run& run_on(std::size_t index, Job& job);
    Run run_cold(std::size_t index, std::optional<double> seconds, Runner& runner);
    Run run_timed(std::size_t index, Runner& runner);

    Toolbox& toolbox_;
    const std::vector<std::size_t>& firsts_;
    Progress& progress_;
    RunCache* cache_;
    std::string key_;
    std::optional<RunCache::Entry> stored_;
    Result result_;
    std::mutex compiling_;
    bool has_compiled_ = false;
    // If the solution was edited while it waited for its turn, its key is no longer its own.
    bool may_keep_ = false;
    std::optional<WarmServers> servers_;
    std::optional<Judge> judge_;
    // Timing a slow run again did not help, so the machine was not to blame.
    std::atomic<bool> is_steadily_slow_ = false;
    std::mutex mutex_;
    std::set<std::size_t> asked_;
    // By case. One that is linked into several groups is run once, as the first that is alike.
    std::vector<std::optional<Run>> runs_;
};

}  // namespace grader
