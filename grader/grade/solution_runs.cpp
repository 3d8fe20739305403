#include "grader/grade/solution_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/hints.h"
#include "grader/judge/scoring.h"

namespace grader {
namespace {

bool expects_time_out(const Expectation& rule) {
    return rule.time_bound == Expectation::Bound::upper ||
           (rule.permitted.contains(Verdict::time_limit) &&
            !rule.permitted.contains(Verdict::wrong_answer));
}

}  // namespace

Run under_limit(Run run, double seconds) {
    // A judge that limits address space refuses the memory at once, not when it has been filled.
    const Verdict verdict = run.outcome.verdict;
    if (run.cpu_seconds() <= seconds || verdict == Verdict::judge_error ||
        verdict == Verdict::memory_limit || verdict == Verdict::time_limit) {
        return run;
    }
    run.outcome = {Verdict::time_limit, fmt::format("took {:.2f} s, and the limit is {:g} s",
                                                    run.cpu_seconds(), seconds)};
    run.excerpts.difference.reset();
    run.judge_message.clear();
    return run;
}

SolutionRuns::SolutionRuns(Toolbox& toolbox, const fs::path& solution, Progress& progress,
                           RunCache* cache, const std::string& key)
    : toolbox_(toolbox),
      firsts_(toolbox.first_alike()),
      progress_(progress),
      cache_(cache),
      key_(key),
      result_(toolbox.start_result(solution)),
      runs_(firsts_.size()) {
    if (key.empty()) return;
    result_.compile_error = stored_.emplace(*cache, solution, key).compile_error();
    has_compiled_ = result_.compile_error.has_value();
}

bool SolutionRuns::compile() {
    const std::scoped_lock lock(compiling_);
    if (std::exchange(has_compiled_, true)) return judge_.has_value();
    toolbox_.build_checker();
    const Build build = toolbox_.build_solution(result_);
    if (stored_) {
        stored_->warn_of_damage();
        may_keep_ = cache_->key_of(result_.path) == key_;
        if (may_keep_ && result_.compile_error && !build.error_may_pass) {
            stored_->keep_compile_error(*result_.compile_error);
        }
    }
    if (!build.program) return false;
    judge_.emplace(toolbox_, build);
    // A server costs a few cold runs to start.
    if (starts_warm && runs_.size() > 3 && !may_depend_on_process(result_.path, build.language)) {
        judge_->start_from(&servers_.emplace(build, toolbox_.pool.size(), toolbox_.compiler,
                                             toolbox_.pool.own_runner()));
    }
    return true;
}

const Run* SolutionRuns::recall(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    std::optional<Run>& run = runs_[firsts_[index]];
    if (run || !stored_) return run ? &*run : nullptr;
    const Problem& problem = toolbox_.problem;
    const double seconds = timing ? timing->seconds_for(index) : problem.limits.cpu_seconds;
    if (!timing) run = stored_->verdict_on(firsts_[index]);
    if (!timing && !run && firsts_[index] != index) run = stored_->verdict_on(index);
    if (run) return &*run;
    run = stored_->timing_on(index, {seconds * problem.stated.too_slow_margin, seconds});
    if (run && timing && timing->is_too_slow(index, *run)) run.reset();
    if (run && !timing) run = under_limit(*run, seconds);
    return run ? &*run : nullptr;
}

Run SolutionRuns::run_cold(std::size_t index, std::optional<double> seconds, Runner& runner) {
    const TestCase& test = toolbox_.problem.cases[index];
    const auto loaded = toolbox_.loader.get(index);
    Run run = judge_->run_cold(test, *loaded, runner, seconds);
    const Submission* own = run.outcome.verdict == Verdict::output_limit
                                ? toolbox_.problem.submission_at(result_.path)
                                : nullptr;
    if (own != nullptr && std::ranges::any_of(own->expectations, expects_time_out)) {
        // verifyproblem and BAPCtools let it run on, so one that prints for ever is too slow.
        Build unheard = judge_->build();
        unheard.program->limits.discards_output = true;
        Run whole = Judge(toolbox_, unheard).run_cold(test, *loaded, runner, seconds);
        if (whole.outcome.verdict == Verdict::time_limit) run = std::move(whole);
    }
    // It counts as having taken all its time, even if it spent that asleep.
    if (seconds && run.outcome.verdict == Verdict::time_limit) run.usage.cpu_ms = 1000 * *seconds;
    return toolbox_.keeps_outputs && !run.failed() ? run : for_report(*loaded, std::move(run));
}

Run SolutionRuns::run_timed(std::size_t index, Runner& runner) {
    const double seconds = timing->seconds_for(index);
    const int repeats = is_steadily_slow_ ? 0 : 2;
    const TestCase& test = toolbox_.problem.cases[index];
    const std::optional<Usage> usage =
        gen_runs != nullptr ? gen_runs->usage_of(result_.path, *judge_, test, seconds)
                            : std::nullopt;
    Run run = usage ? judge_->run_that_printed_answer(test, *usage, runner) : Run();
    if (!usage || run.failed()) run = run_cold(index, seconds, runner);
    for (int i = 0; i < repeats && !run.was_stopped() && timing->is_too_slow(index, run); ++i) {
        const Run again = run_cold(index, seconds, runner);
        if (again.outcome.verdict != run.outcome.verdict) break;
        run.usage.cpu_ms = std::min(run.usage.cpu_ms, again.usage.cpu_ms);
    }
    if (timing->is_too_slow(index, run)) {
        is_steadily_slow_ = true;
    } else if (may_keep_) {
        stored_->keep_timing(index, run, seconds);
    }
    return run;
}

const Run& SolutionRuns::run_on(std::size_t index, Job& job) {
    static const Run unbuilt{.outcome = {Verdict::judge_error}};
    if (const std::scoped_lock lock(mutex_); asked_.insert(index).second) ++progress_.settled_cases;
    if (const Run* known = recall(index)) return *known;
    if (!compile()) return unbuilt;
    std::optional<Run> run;
    if (servers_) {
        // It is not kept in the cache, since its time leaves out starting up.
        const auto loaded = toolbox_.loader.get(index);
        run = judge_->pass_warm(toolbox_.problem.cases[index], *loaded, job);
        if (run) run = for_report(*loaded, std::move(*run));
    }
    if (!run) {
        run = timing ? run_timed(index, job.runner) : run_cold(index, std::nullopt, job.runner);
        if (may_keep_ && !timing) stored_->keep_verdict(firsts_[index], *run);
    }
    const std::scoped_lock lock(mutex_);
    std::optional<Run>& kept = runs_[firsts_[index]];
    return kept ? *kept : kept.emplace(std::move(*run));
}

std::vector<std::size_t> SolutionRuns::run_in_order(std::vector<std::size_t> cases,
                                                    const IsLast& is_last) {
    std::erase_if(cases, [&](std::size_t index) { return left_out.contains(index); });
    bool has_all = true;
    for (std::size_t at = 0; at < cases.size(); ++at) {
        const Run* known = recall(cases[at]);
        has_all &= known != nullptr;
        if (known != nullptr && is_last(cases[at], *known)) cases.resize(at + 1);
    }
    // Before the scan, or the jobs that come to help would only wait for the compiler.
    if (!has_all && !compile()) return {};
    cases.resize(toolbox_.pool.scan(cases.size(), [&](std::size_t at, Job& job) {
        return is_last(cases[at], run_on(cases[at], job)) ? Pool::Next::stop : Pool::Next::go_on;
    }));
    return cases;
}

Score SolutionRuns::run_groups(std::vector<std::size_t>& needed, std::optional<double> limit) {
    const auto run_case = [&](std::size_t index, Job& job) {
        if (left_out.contains(index)) return Outcome();
        return limit ? under_limit(run_on(index, job), *limit).outcome : run_on(index, job).outcome;
    };
    const auto run_grader = [&](const std::vector<Outcome>& parts, const Words& flags) {
        return toolbox_.build_checker().grade(parts, flags, toolbox_.pool.own_runner());
    };
    Score score = grader::run_groups(toolbox_.problem, run_case, run_grader, toolbox_.pool, needed);
    // A failed case has told of its own judge error.
    const auto is_error = [&](std::size_t index) {
        return runs_[firsts_[index]] &&
               runs_[firsts_[index]]->outcome.verdict == Verdict::judge_error;
    };
    if (timing && std::ranges::any_of(needed, is_error)) score.fault.clear();
    return score;
}

Result SolutionRuns::result(const std::vector<std::size_t>& cases, std::vector<std::size_t> needed,
                            const std::optional<Score>& score, std::optional<double> limit) const {
    Result result = result_;
    result.is_partial = cases.size() < runs_.size();
    std::ranges::sort(needed);
    for (const std::size_t index : result.message().empty() ? cases : std::vector<std::size_t>()) {
        if (!score && (needed.empty() || index > needed.back())) break;
        const std::optional<Run>& run = runs_[firsts_[index]];
        const bool counts =
            run && std::ranges::binary_search(needed, index) && !left_out.contains(index);
        result.cases.push_back(!counts ? Run{.skipped = true}
                               : limit ? under_limit(*run, *limit)
                                       : *run);
        result.cases.back().name = toolbox_.problem.cases[index].name;
    }
    result.cases.shrink_to_fit();
    if (score && result.message().empty()) {
        result.score = score;
        if (!score->fault.empty()) result.judge_error = score->fault;
    }
    result.hint = hint_for(result);
    return result;
}

}  // namespace grader
