#include "grader/check/timed_runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "grader/judge/scoring.h"
#include "grader/os/hash.h"

namespace grader {
namespace {

using Bound = Expectation::Bound;

// What a run gets while the time limit is not yet known.
constexpr double generous_seconds = 60;
// Of a run that misses the lower margin.
constexpr int most_repeats = 2;

bool covers(const Expectation& rule, std::size_t index) {
    return std::ranges::binary_search(rule.cases, index);
}

bool bounds_from_below(const Submission& submission, std::size_t index) {
    return std::ranges::any_of(submission.expectations, [&](const Expectation& rule) {
        return rule.time_bound == Bound::lower && covers(rule, index);
    });
}

bool expects_time_out(const Expectation& rule) {
    return rule.time_bound == Bound::upper || (rule.permitted.contains(Verdict::time_limit) &&
                                               !rule.permitted.contains(Verdict::wrong_answer));
}

// Whether later cases cannot change what is said of the submission. That depends on this one run
// alone, so the order in which jobs finish does not matter.
bool ends_runs(const Submission& submission, std::size_t index, const TimedRun& run, double limit,
               bool quick) {
    const Verdict verdict = as_the_formats_count(run.verdict_at(limit));
    const auto is_broken = [&](const Expectation& rule) {
        return !rule.is_overall && covers(rule, index) && !rule.permitted.contains(verdict);
    };
    const auto is_settled = [&](const Expectation& rule) {
        if (rule.is_overall || rule.cases.empty() || rule.cases.back() <= index) return true;
        const bool is_timed = rule.time_bound == Bound::upper
                                  ? run.was_stopped()
                                  : quick || rule.time_bound == Bound::none;
        return (quick || rule.permitted == any_verdict) && rule.message.empty() && is_timed &&
               covers(rule, index) && rule.required.contains(verdict);
    };
    return verdict == Verdict::judge_error ||
           std::ranges::any_of(submission.expectations, is_broken) ||
           (verdict != Verdict::accepted &&
            std::ranges::all_of(submission.expectations, is_settled));
}

// Whether this one run satisfies every rule that wants the submission to time out by a margin.
bool shows_upper_margins(const Submission& submission, std::size_t index, const TimedRun& run) {
    return run.was_stopped() &&
           std::ranges::all_of(submission.expectations, [&](const Expectation& rule) {
               return rule.time_bound != Bound::upper || covers(rule, index);
           });
}

// Whether the rule says anything of single cases. If none does, the groups choose what is run.
bool binds_each_case(const Expectation& rule) {
    return !rule.is_overall &&
           (rule.permitted != any_verdict || rule.required != any_verdict || !rule.message.empty());
}

// Times one submission. Any number of jobs may ask it for runs at once.
struct Timer {
    PackageCheck& check;
    const Checker& outputs;
    CaseLoader& loader;
    const std::vector<std::size_t>& firsts;
    SubmissionRuns& own;
    std::optional<double> limit;
    const Submission& submission = *own.submission;
    const PackageLimits& limits = check.package.limits;
    const Judge judge{check.problem, outputs, own.build};
    const std::string key =
        check.memory.is_on()
            ? check.compiler.identity(submission.path, check.problem.limits, check.problem.rules) +
                  check.judging_key
            : "";
    // It has outlasted the head-room, so its other runs need only reach the limit.
    std::atomic<bool> is_too_slow = false;
    // Repeating a slow run did not help, so the machine was not to blame.
    std::atomic<bool> is_steadily_slow = false;
    std::mutex mutex;
    // By the first case alike.
    std::map<std::size_t, TimedRun> made;

    // A submission that bounds the time limit has its margin checked anyway.
    bool watches_score() const {
        return check.problem.type.scoring && limit &&
               std::ranges::all_of(submission.expectations, [&](const Expectation& rule) {
                   return rule.time_bound == Bound::none ||
                          rule.cases.size() < check.problem.cases.size();
               });
    }

    TimedRun timed(Run result) const {
        TimedRun run{std::move(result.outcome), result.usage.cpu_ms / 1000};
        const auto wants_message = [](const Expectation& rule) { return !rule.message.empty(); };
        if (std::ranges::any_of(submission.expectations, wants_message)) {
            run.judge_message = std::move(result.judge_message);
        }
        return run;
    }

    Run run_once(std::size_t index, double seconds, Runner& runner) const {
        const TestCase& test = check.problem.cases[index];
        const auto loaded = loader.get(index);
        Run run = judge.run_cold(test, *loaded, runner, seconds);
        if (run.outcome.verdict == Verdict::output_limit &&
            std::ranges::any_of(submission.expectations, expects_time_out)) {
            // verifyproblem and BAPCtools let it run on, so one that prints for ever is too slow.
            Build unheard = own.build;
            unheard.program->limits.discards_output = true;
            Run whole =
                Judge(check.problem, outputs, unheard).run_cold(test, *loaded, runner, seconds);
            if (whole.outcome.verdict == Verdict::time_limit) run = std::move(whole);
        }
        Run result = for_report(*loaded, std::move(run));
        result.outcome.message =
            with_place(result.outcome.message, result.excerpts.difference.get());
        if (result.outcome.verdict == Verdict::time_limit) result.usage.cpu_ms = 1000 * seconds;
        return result;
    }

    bool misses_lower_margin(std::size_t index, const Run& run) const {
        return limit && run.outcome.verdict != Verdict::time_limit &&
               bounds_from_below(submission, index) &&
               run.usage.cpu_ms / 1000 * limits.accepted_margin > *limit;
    }

    // A run that was stopped is kept under the time that it had, and one that ended under none.
    std::string run_key(std::size_t index, double stopped_after) const {
        return hash_of({check.case_keys[index], fmt::format("{}", stopped_after)});
    }

    Run measure(std::size_t index, Runner& runner) {
        const bool needs_head_room =
            watches_score() ||
            (!is_too_slow &&
             std::ranges::any_of(submission.expectations, [](const Expectation& rule) {
                 return rule.time_bound != Bound::none;
             }));
        const double seconds =
            limit ? *limit * (needs_head_room ? limits.too_slow_margin : 1) : generous_seconds;
        for (const double given : {0.0, limit.value_or(0) * limits.too_slow_margin, seconds}) {
            if (!check.memory.is_on()) break;
            if (const auto kept = check.memory.find(key, run_key(index, given));
                kept && !misses_lower_margin(index, *kept)) {
                return *kept;
            }
        }
        // A busy machine only ever adds time, so a run that misses the margin is timed again.
        const int repeats = is_steadily_slow ? 0 : most_repeats;
        Run run = run_once(index, seconds, runner);
        for (int i = 0; i < repeats && misses_lower_margin(index, run); ++i) {
            const Run again = run_once(index, seconds, runner);
            if (again.outcome.verdict != run.outcome.verdict) break;
            run.usage.cpu_ms = std::min(run.usage.cpu_ms, again.usage.cpu_ms);
        }
        const bool was_stopped = run.outcome.verdict == Verdict::time_limit;
        if (misses_lower_margin(index, run)) {
            is_steadily_slow = true;
        } else if (check.memory.is_on() && !(was_stopped && bounds_from_below(submission, index))) {
            check.memory.keep(key, run_key(index, was_stopped ? seconds : 0), run);
        }
        return run;
    }

    const TimedRun& run_on(std::size_t index, Job& job) {
        std::unique_lock lock(mutex);
        if (!made.contains(firsts[index])) {
            lock.unlock();
            TimedRun run = timed(measure(index, job.runner));
            if (shows_upper_margins(submission, index, run)) is_too_slow = true;
            lock.lock();
            made.emplace(firsts[index], std::move(run));
        }
        ++check.progress.settled_cases;
        return made.at(firsts[index]);
    }

    // Returns the cases that the rules needed.
    std::vector<std::size_t> run_for_rules() {
        std::vector<std::size_t> wanted = check.fit_cases;
        std::erase_if(wanted, [&](std::size_t index) {
            const auto binds = [&](const Expectation& rule) {
                return binds_each_case(rule) && covers(rule, index);
            };
            return (!limit && !bounds_from_below(submission, index)) ||
                   (!check.problem.groups.empty() &&
                    std::ranges::none_of(submission.expectations, binds));
        });
        wanted.resize(check.pool.scan(wanted.size(), [&](std::size_t at, Job& job) {
            const bool is_last = ends_runs(submission, wanted[at], run_on(wanted[at], job),
                                           limit.value_or(generous_seconds), check.settings.quick);
            return is_last ? Pool::Next::stop : Pool::Next::go_on;
        }));
        return wanted;
    }

    Score standing_at(double seconds, std::vector<std::size_t>& needed) {
        const auto run_case = [&](std::size_t index, Job& job) {
            if (!std::ranges::binary_search(check.fit_cases, index)) return Outcome();
            const TimedRun& run = run_on(index, job);
            return Outcome{run.verdict_at(seconds), "", run.outcome.score};
        };
        return run_groups(check.problem, outputs, run_case, check.pool, needed);
    }

    void run_all() {
        for (std::size_t i = 0; i < own.runs.size(); ++i) {
            if (own.runs[i]) made.emplace(firsts[i], *own.runs[i]);
        }
        std::vector<std::size_t> needed = run_for_rules();
        const auto bounds = [](const Expectation& rule) {
            return rule.is_overall && rule.time_bound == Bound::lower;
        };
        if (!check.problem.groups.empty() &&
            (limit || std::ranges::any_of(submission.expectations, bounds))) {
            own.score = standing_at(limit.value_or(generous_seconds), needed);
            std::vector<std::size_t> unreported;
            if (watches_score())
                own.score_with_margin =
                    standing_at(*limit * limits.too_slow_margin, unreported).points;
        }
        // Other jobs may have run cases that one job would not have.
        own.runs.assign(check.problem.cases.size(), std::nullopt);
        for (const std::size_t index : needed) {
            if (made.contains(firsts[index])) own.runs[index] = made.at(firsts[index]);
        }
    }
};

}  // namespace

Verdict TimedRun::verdict_at(double limit) const {
    // A judge that limits address space refuses the memory at once, not when it has been filled.
    const bool stands =
        outcome.verdict == Verdict::judge_error || outcome.verdict == Verdict::memory_limit;
    return seconds > limit && !stands ? Verdict::time_limit : outcome.verdict;
}

void make_runs(PackageCheck& check, const Checker& outputs, std::vector<SubmissionRuns>& all,
               std::optional<double> limit) {
    const Problem& problem = check.problem;
    CaseLoader loader(problem.cases);
    const std::vector<std::size_t> firsts = first_alike(problem.cases);
    check.progress.begin(limit ? "Running submissions" : "Timing submissions");
    check.pool.for_each(all.size(), [&](std::size_t which, Job& job) {
        SubmissionRuns& own = all[which];
        if (!own.build.program && !own.fault) {
            own.build = check
                            .build(own.submission->path, problem.limits, problem.rules, job.runner,
                                   own.fault)
                            .value_or(Build());
        }
        if (own.build.program) Timer{check, outputs, loader, firsts, own, limit}.run_all();
    });
}

}  // namespace grader
