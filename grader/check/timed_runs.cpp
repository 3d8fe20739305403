#include "grader/check/timed_runs.h"

#include <algorithm>
#include <atomic>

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

bool bounds_from_below(const PackageSubmission& submission, std::size_t index) {
    return std::ranges::any_of(submission.expectations, [&](const Expectation& rule) {
        return rule.time_bound == Bound::lower && covers(rule, index);
    });
}

// Whether later cases cannot change what is said of the submission. That depends on this one run
// alone, so the order in which jobs finish does not matter.
bool ends_trial(const PackageSubmission& submission, std::size_t index, const TimedRun& run,
                double limit) {
    const Verdict verdict = as_the_formats_count(run.verdict_at(limit));
    const auto is_broken = [&](const Expectation& rule) {
        return covers(rule, index) && !rule.permitted.contains(verdict);
    };
    const auto is_settled = [&](const Expectation& rule) {
        if (rule.cases.empty() || rule.cases.back() <= index) return true;
        const bool is_timed = rule.time_bound == Bound::none ||
                              (rule.time_bound == Bound::upper && run.was_stopped());
        return rule.permitted == any_verdict && rule.message.empty() && is_timed &&
               covers(rule, index) && rule.required.contains(verdict);
    };
    return verdict == Verdict::judge_error ||
           std::ranges::any_of(submission.expectations, is_broken) ||
           (verdict != Verdict::accepted &&
            std::ranges::all_of(submission.expectations, is_settled));
}

// Whether this one run satisfies every rule that wants the submission to time out by a margin.
bool shows_upper_margins(const PackageSubmission& submission, std::size_t index,
                         const TimedRun& run) {
    return run.was_stopped() &&
           std::ranges::all_of(submission.expectations, [&](const Expectation& rule) {
               return rule.time_bound != Bound::upper || covers(rule, index);
           });
}

// Times one submission. Any number of jobs may use it at once.
struct Timer {
    const PackageSubmission& submission;
    const PackageLimits& limits;
    Judge judge;
    std::optional<double> limit;
    // It has outlasted the head-room, so its other runs need only reach the limit.
    std::atomic<bool> is_too_slow = false;
    // Repeating a slow run did not help, so the machine was not to blame.
    std::atomic<bool> is_steadily_slow = false;

    TimedRun run_once(const TestCase& test, const LoadedCase& loaded, double seconds,
                      Runner& runner) const {
        Trial trial = judge.run_cold(test, loaded, runner, seconds);
        TimedRun run{std::move(trial.ruling), trial.usage.cpu_ms / 1000};
        if (run.was_stopped()) run.seconds = seconds;
        const auto wants_message = [](const Expectation& rule) { return !rule.message.empty(); };
        if (std::ranges::any_of(submission.expectations, wants_message)) {
            run.judge_message = std::move(trial.judge_message);
        }
        return run;
    }

    bool misses_lower_margin(std::size_t index, const TimedRun& run) const {
        return limit && !run.was_stopped() && bounds_from_below(submission, index) &&
               run.seconds * limits.accepted_margin > *limit;
    }

    // A busy machine only ever adds time, so a run that misses the margin is timed again.
    TimedRun measure(std::size_t index, const TestCase& test, const LoadedCase& loaded,
                     Runner& runner) {
        const double head_room = is_too_slow ? 1 : limits.too_slow_margin;
        const double seconds = limit ? *limit * head_room : generous_seconds;
        const int repeats = is_steadily_slow ? 0 : most_repeats;
        TimedRun run = run_once(test, loaded, seconds, runner);
        for (int i = 0; i < repeats && misses_lower_margin(index, run); ++i) {
            const TimedRun again = run_once(test, loaded, seconds, runner);
            if (again.ruling.verdict != run.ruling.verdict) break;
            run.seconds = std::min(run.seconds, again.seconds);
        }
        if (shows_upper_margins(submission, index, run)) is_too_slow = true;
        if (misses_lower_margin(index, run)) is_steadily_slow = true;
        return run;
    }
};

}  // namespace

Verdict TimedRun::verdict_at(double limit) const {
    // A judge that limits address space refuses the memory at once, not when it has been filled.
    const bool stands =
        ruling.verdict == Verdict::judge_error || ruling.verdict == Verdict::memory_limit;
    return seconds > limit && !stands ? Verdict::time_limit : ruling.verdict;
}

Verdict as_the_formats_count(Verdict verdict) {
    if (verdict == Verdict::memory_limit) return Verdict::run_time_error;
    return verdict == Verdict::output_limit ? Verdict::wrong_answer : verdict;
}

void make_runs(PackageCheck& check, const OutputJudge& outputs, std::vector<SubmissionRuns>& all,
               std::optional<double> limit) {
    const Problem& problem = check.problem;
    CaseLoader loader(problem.cases);
    check.progress.begin(limit ? "Running submissions" : "Timing submissions",
                         all.size() * check.fit_cases.size());
    check.pool.for_each(all.size(), [&](std::size_t which, Job&) {
        auto& runs = all[which].runs;
        const PackageSubmission& submission = *all[which].submission;
        std::vector<std::size_t> wanted = check.fit_cases;
        std::erase_if(wanted, [&](std::size_t index) {
            return index >= runs.size() || runs[index] ||
                   (!limit && !bounds_from_below(submission, index));
        });
        const auto is_last = [&](std::size_t index) {
            return ends_trial(submission, index, *runs[index], limit.value_or(generous_seconds));
        };

        Timer timer{submission, check.package.limits, {problem, outputs, all[which].build}, limit};
        std::atomic<std::size_t> made = 0;
        const std::size_t end = check.pool.scan(wanted.size(), [&](std::size_t at, Job& job) {
            const std::size_t index = wanted[at];
            runs[index] =
                timer.measure(index, problem.cases[index], *loader.get(index), job.runner);
            ++made;
            ++check.progress.settled_cases;
            return is_last(index) ? Pool::Next::stop : Pool::Next::go_on;
        });
        if (end > 0 && is_last(wanted[end - 1])) runs.resize(wanted[end - 1] + 1);
        check.progress.settled_cases += check.fit_cases.size() - made;
    });
}

}  // namespace grader
