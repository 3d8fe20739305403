#include "grader/package/trial.h"

#include <algorithm>
#include <mutex>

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

// One pass over the submissions and the cases.
class Round {
public:
    // With no limit, it makes only the runs that bound the limit from below.
    Round(Checking& checking, const OutputJudge& judge, std::vector<SubmissionTrial>& trials,
          std::optional<double> limit)
        : checking_(checking),
          judge_(judge),
          trials_(trials),
          limit_(limit),
          tests_(checking.package.test_cases()),
          loader_(tests_),
          habits_(trials.size()) {}

    void play() {
        const std::vector<std::size_t>& cases = checking_.fit_cases;
        checking_.run_stage(limit_ ? "Running submissions" : "Timing submissions",
                            trials_.size() * cases.size(), [&](std::size_t i, Runner& runner) {
                                step(i / cases.size(), cases[i % cases.size()], runner);
                            });
    }

private:
    // What earlier runs of a submission have shown.
    struct Habits {
        // It outlasts the head-room, so its other runs need only reach the limit.
        bool is_too_slow = false;
        // Repeating a slow run did not help, so the machine was not to blame.
        bool is_steadily_slow = false;
    };

    TimedRun run_once(const SubmissionTrial& trial, std::size_t index, double seconds,
                      Runner& runner) {
        Build build = trial.build;
        build.program->limits.cpu_seconds = seconds;
        CaseResult result = run_case(build, tests_[index], *loader_.get(index), judge_, runner);
        TimedRun run{std::move(result.ruling), result.usage.cpu_ms / 1000};
        if (run.was_stopped()) run.seconds = seconds;
        const auto wants_message = [](const Expectation& rule) { return !rule.message.empty(); };
        if (std::ranges::any_of(trial.submission->expectations, wants_message)) {
            run.judge_message = std::move(result.judge_message);
        }
        return run;
    }

    bool misses_lower_margin(const SubmissionTrial& trial, std::size_t index,
                             const TimedRun& run) const {
        return limit_ && !run.was_stopped() && bounds_from_below(*trial.submission, index) &&
               run.seconds * checking_.package.limits.accepted_margin > *limit_;
    }

    // A busy machine only ever adds time, so a run that misses the margin is timed again.
    TimedRun measure(const SubmissionTrial& trial, std::size_t index, Habits habits,
                     Runner& runner) {
        const double head_room = habits.is_too_slow ? 1 : checking_.package.limits.too_slow_margin;
        const double seconds = limit_ ? *limit_ * head_room : generous_seconds;
        TimedRun run = run_once(trial, index, seconds, runner);
        const int repeats = habits.is_steadily_slow ? 0 : most_repeats;
        for (int i = 0; i < repeats && misses_lower_margin(trial, index, run); ++i) {
            const TimedRun again = run_once(trial, index, seconds, runner);
            if (again.ruling.verdict != run.ruling.verdict) break;
            run.seconds = std::min(run.seconds, again.seconds);
        }
        return run;
    }

    void step(std::size_t which, std::size_t index, Runner& runner) {
        SubmissionTrial& trial = trials_[which];
        const PackageSubmission& submission = *trial.submission;
        std::unique_lock lock(mutex_);
        if (index >= trial.runs.size() || trial.runs[index]) return;
        if (!limit_ && !bounds_from_below(submission, index)) return;
        const Habits known = habits_[which];
        lock.unlock();
        TimedRun run = measure(trial, index, known, runner);
        lock.lock();

        // Another job may have ended the trial at an earlier case.
        if (index >= trial.runs.size()) return;
        habits_[which].is_too_slow |= shows_upper_margins(submission, index, run);
        habits_[which].is_steadily_slow |= misses_lower_margin(trial, index, run);
        if (ends_trial(submission, index, run, limit_.value_or(generous_seconds))) {
            trial.runs.resize(index + 1);
        }
        trial.runs[index] = std::move(run);
    }

    Checking& checking_;
    const OutputJudge& judge_;
    std::vector<SubmissionTrial>& trials_;
    const std::optional<double> limit_;
    const std::vector<TestCase> tests_;
    CaseLoader loader_;

    // For the trials' runs, and the habits.
    std::mutex mutex_;
    std::vector<Habits> habits_;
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

void run_lower_bounds(Checking& checking, const OutputJudge& judge,
                      std::vector<SubmissionTrial>& trials) {
    Round(checking, judge, trials, std::nullopt).play();
}

void run_trials(Checking& checking, const OutputJudge& judge, std::vector<SubmissionTrial>& trials,
                double limit) {
    Round(checking, judge, trials, limit).play();
}

}  // namespace grader
