#include <algorithm>
#include <cmath>
#include <numeric>

#include "grader/check/package_check.h"

namespace grader {
namespace {

using Bound = Expectation::Bound;

// What a run gets while the time limit is not yet known.
constexpr double generous_seconds = 60;

bool covers(const Expectation& rule, std::size_t index) {
    return std::ranges::binary_search(rule.cases, index);
}

bool bounds_from_below(const Submission& submission, std::size_t index) {
    return std::ranges::any_of(submission.expectations, [&](const Expectation& rule) {
        return rule.time_bound == Bound::lower && covers(rule, index);
    });
}

// Whether later cases cannot change what is said of the submission. That depends on this one run
// alone, so the order in which jobs finish does not matter.
bool ends_runs(const Submission& submission, std::size_t index, const Run& run, bool quick) {
    const Verdict verdict = as_the_formats_count(run.outcome.verdict);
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

// Whether the rule says anything of single cases. If none does, the groups choose what is run.
bool binds_each_case(const Expectation& rule) {
    return !rule.is_overall &&
           (rule.permitted != any_verdict || rule.required != any_verdict || !rule.message.empty());
}

void run_submission(const PackageCheck& check, TimedSubmission& own, std::optional<double> limit) {
    const Problem& problem = check.problem;
    const Submission& submission = own.submission;
    const auto has_rule = [&](const auto& holds) {
        return std::ranges::any_of(submission.expectations, holds);
    };
    const bool has_groups = !problem.groups.empty();
    const bool is_bound =
        has_rule([](const Expectation& rule) { return rule.time_bound != Bound::none; });
    // A submission that bounds the limit on every case has its margin checked anyway.
    const bool watches_score =
        limit && problem.type.scoring && !has_rule([&](const Expectation& rule) {
            return rule.time_bound != Bound::none && rule.cases.size() == problem.cases.size();
        });
    const double seconds = limit.value_or(generous_seconds);
    const auto seconds_for = [&](std::size_t) {
        return limit && (watches_score || (is_bound && !own.has_timed_out))
                   ? seconds * problem.stated.too_slow_margin
                   : seconds;
    };
    const auto is_too_slow = [&](std::size_t index, const Run& run) {
        const auto needs_other_case = [&](const Expectation& rule) {
            return rule.time_bound == Bound::upper && !covers(rule, index);
        };
        if (run.was_stopped() && !has_rule(needs_other_case)) own.has_timed_out = true;
        return bounds_from_below(submission, index) &&
               (run.was_stopped() ||
                (limit && run.cpu_seconds() * problem.stated.accepted_margin > seconds));
    };
    own.runs.timing = {seconds_for, is_too_slow};

    std::vector<std::size_t> cases(problem.cases.size());
    std::iota(cases.begin(), cases.end(), 0);
    std::vector<std::size_t> needed = cases;
    std::erase_if(needed, [&](std::size_t index) {
        const auto binds = [&](const Expectation& rule) {
            return binds_each_case(rule) && covers(rule, index);
        };
        return (!limit && !bounds_from_below(submission, index)) ||
               (has_groups && !has_rule(binds));
    });
    needed = own.runs.run_in_order(needed, [&](std::size_t index, const Run& run) {
        return ends_runs(submission, index, under_limit(run, seconds), check.settings.quick);
    });
    std::optional<Score> score;
    if (has_groups && (limit || has_rule([](const Expectation& rule) {
                           return rule.is_overall && rule.time_bound == Bound::lower;
                       }))) {
        score = own.runs.run_groups(needed, seconds);
    }
    if (std::vector<std::size_t> unreported; score && watches_score) {
        own.score_with_margin = own.runs.run_groups(unreported, seconds_for(0)).points;
    }
    // One whose rules need no run must still compile. One that waits for the limit does so now,
    // since the other jobs have runs to make meanwhile.
    if (needed.empty() && (limit || !own.runs.was_timed_before())) own.runs.compile();
    own.result = own.runs.result(cases, needed, score, seconds);
    own.runs.timing.reset();
}

}  // namespace

TimedSubmission::TimedSubmission(PackageCheck& check, const Submission& its_submission)
    : submission(its_submission),
      runs(check.toolbox, submission.path, check.progress, check.cache ? &*check.cache : nullptr,
           check.cache ? check.cache->key_of(submission.path) : "") {
    runs.left_out = check.settings.inspection.unfit_cases;
    runs.gen_runs = &check.gen_runs;
}

void run_submissions(PackageCheck& check, std::deque<TimedSubmission>& all,
                     std::optional<double> limit) {
    for (std::size_t i = all.size(); i < check.problem.submissions.size(); ++i) {
        all.emplace_back(check, check.problem.submissions[i]);
    }
    check.progress.begin(limit ? "Running submissions" : "Timing submissions");
    check.pool.for_each(all.size(),
                        [&](std::size_t i, Job&) { run_submission(check, all[i], limit); });
}

std::vector<const Run*> runs_on(const Result& result, const std::vector<std::size_t>& cases) {
    std::vector<const Run*> runs;
    for (const std::size_t index : cases) {
        if (index < result.cases.size() && !result.cases[index].skipped) {
            runs.push_back(&result.cases[index]);
        }
    }
    return runs;
}

const Run* slowest_of(const std::vector<const Run*>& runs) {
    return runs.empty() ? nullptr : std::ranges::max(runs, {}, &Run::cpu_seconds);
}

const Run* lower_bound_of(const Submission& submission, const Result& result) {
    std::vector<const Run*> runs;
    for (const Expectation& rule : submission.expectations) {
        for (const Run* run : runs_on(result, rule.cases)) {
            if (rule.time_bound == Bound::lower && !run->was_stopped()) runs.push_back(run);
        }
    }
    return slowest_of(runs);
}

std::optional<double> least_limit(const std::deque<TimedSubmission>& all,
                                  const StatedLimits& limits) {
    std::optional<double> slowest;
    for (const TimedSubmission& each : all) {
        if (const Run* bound = lower_bound_of(each.submission, each.result)) {
            slowest = std::max(slowest.value_or(0), bound->cpu_seconds());
        }
    }
    if (!slowest) return std::nullopt;
    const double steps = std::ceil(*slowest * limits.accepted_margin / limits.resolution);
    // To the microsecond, so that three steps of 0.1 make 0.3.
    return std::round(std::max(steps, 1.0) * limits.resolution * 1e6) / 1e6;
}

std::optional<double> infer_time_limit(Problem problem, const LanguageFile& languages,
                                       const fs::path& store, Pool& pool, Progress& progress) {
    std::erase_if(problem.submissions, [](const Submission& each) {
        return std::ranges::count(each.expectations, Bound::lower, &Expectation::time_bound) == 0;
    });
    const CheckSettings settings{.languages = languages, .store = store};
    PackageCheck check(problem, settings, pool, progress);
    std::deque<TimedSubmission> all;
    run_submissions(check, all, std::nullopt);
    return least_limit(all, problem.stated);
}

}  // namespace grader
