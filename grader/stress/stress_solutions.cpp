#include "grader/stress/stress_solutions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grader/judge/hints.h"
#include "grader/os/text.h"
#include "grader/stress/steps.h"
#include "grader/warm/warm_servers.h"

namespace grader {
namespace {

// What grading would say of the same outcome.
std::string hint_of(Result submission, const StressResult& result) {
    if (const auto& found = result.counterexample) {
        const Run& run = found->run;
        // One accepted case stands for all that passed.
        if (result.cases_tried > 1) submission.cases.emplace_back();
        submission.cases.push_back(
            {"", run.outcome, run.usage,
             Excerpts{"", found->test.answer, run.excerpts.output, run.excerpts.errors}});
        // A small input may leave too little output to show the accident.
        if (const Run& first = found->first_run;
            hint_for(submission).empty() && first.outcome.verdict == run.outcome.verdict) {
            submission.cases.back() = {
                "", first.outcome, first.usage,
                Excerpts{"", found->first.answer, first.excerpts.output, first.excerpts.errors}};
        }
    }
    return hint_for(submission);
}

// A hunt with no time given ends after this, and after one round, or two if it is all that is
// asked.
constexpr double default_hunt_seconds = 8;

// Those of the search in order, and those of the hunt that follows it.
std::pair<SearchBounds, SearchBounds> bounds_of(const StressBudget& budget,
                                                const CaseSource& source) {
    const bool only_slow = budget.find == Find::slow;
    SearchBounds search{std::min(budget.count.value_or(source.count), source.count),
                        budget.seconds.value_or(HUGE_VAL), 1, budget.find};
    if (!budget.count && !budget.seconds) {
        search = {source.count, default_search_seconds, source.essential_cases, budget.find};
    }
    if (!source.hunt || budget.find == Find::wrong || (budget.count && !only_slow)) {
        return {search, {}};
    }
    if (only_slow) search.count = std::min(search.count, source.essential_cases);
    if (!budget.seconds) {
        return {search, {only_slow ? 2U : 1U, default_hunt_seconds, 1, budget.find}};
    }
    search.seconds /= 2;
    return {search, {source.count, *budget.seconds, 1, budget.find}};
}

struct Stressing {
    const CaseSource& source;
    const StressBudget& budget;
    Compiler& compiler;
    Pool& pool;
    Progress& progress;

    // From the search to the likely cause. A `known` failure serves if the search finds none.
    void examine(const Judge& judge, const std::optional<Failure>& known, StressResult& result) {
        progress.begin("searching");
        const Stopwatch watch;
        auto [bounds, hunt_bounds] = bounds_of(budget, source);
        Search found = search(judge, source, bounds, pool, progress.settled_cases);
        if (!found.failure) found.failure = known;
        Search hunted;
        if (budget.seconds) hunt_bounds.seconds -= watch.seconds();
        if (!found.failure && hunt_bounds.count > 0 && hunt_bounds.seconds > 0) {
            progress.begin("looking for a slow input");
            hunted = source.hunt(judge, hunt_bounds, progress.settled_cases);
            found.failure = std::move(hunted.failure);
            result.was_hunted = found.failure.has_value();
        }
        const Search& slower = hunted.slowest_seconds > found.slowest_seconds ? hunted : found;
        result.slowest = found.failure || !source.hunt ? "" : slower.slowest.origin;
        result.slowest_seconds = slower.slowest_seconds;
        result.notes.clear();
        if (!found.failure && budget.find != Find::any) {
            result.notes.emplace_back(budget.find == Find::slow
                                          ? "Only time and memory were judged, not the answers."
                                          : "Time and memory were not judged.");
        }
        if (!result.slowest.empty()) {
            result.notes.push_back(fmt::format(
                "Slowest: {}, at {:.2f} s of {:g} s{}.", result.slowest, result.slowest_seconds,
                judge.cpu_limit(),
                hunted.tried > 0 ? ", after timing " + counted(hunted.tried, "more input") : ""));
        }
        result.cases_tried = found.tried;
        result.search_seconds = watch.seconds();
        result.outcome = found.failure ? found.failure->run.outcome : Outcome{};
        result.counterexample.reset();
        if (result.outcome.verdict == Verdict::judge_error) {
            const StressCase& test = found.failure->test;
            result.outcome.message +=
                fmt::format("\non {}: {}", test.origin.empty() ? "the input" : test.origin,
                            printable(on_one_line(test.input, 200)));
        }
        if (found.failure && result.outcome.verdict != Verdict::judge_error) {
            result.counterexample = investigate(judge, source, found, pool, progress);
            result.outcome = result.counterexample->run.outcome;
        }
    }

    // Warm first, and again cold if there is a reason to doubt that.
    void stress(Judge judge, StressResult& result) {
        const Stopwatch watch;
        std::optional<ColdRerun> doubt;
        {
            WarmServers servers(judge.build(), pool.size(), compiler, pool.own_runner());
            judge.start_from(&servers);
            examine(judge, std::nullopt, result);
            if (servers.runs() > 0) doubt = cross_check(judge, source, result, budget.find, pool);
            result.cold_reason = servers.cold_reason();
            if (servers.runs() == 0 && result.cold_reason.empty()) {
                result.cold_reason = "these cases need a process of their own";
            }
            judge.start_from(nullptr);
        }
        if (doubt) {
            examine(judge, doubt->cold_failure, result);
            const bool flaky = result.counterexample && result.counterexample->flaky;
            result.cold_reason = flaky ? "the solution is flaky" : doubt->reason;
        }
        result.warm = result.cold_reason.empty();
        result.total_seconds = watch.seconds();
        if (source.review) source.review(result);
    }
};

}  // namespace

void stress_solutions(Toolbox& toolbox, const std::vector<fs::path>& solutions,
                      const CaseSource& source, const StressBudget& budget, Progress& progress,
                      const std::function<void(StressResult)>& take) {
    progress.begin("compiling");
    toolbox.build_checker();
    Pool& pool = toolbox.pool;
    Stressing stressing{source, budget, toolbox.compiler, pool, progress};
    // One for each job at a time, since a compiler uses only one core.
    for (std::size_t first = 0; first < solutions.size(); first += pool.size()) {
        std::vector<Result> batch(std::min(pool.size(), solutions.size() - first));
        std::vector<Build> builds(batch.size());
        progress.current_solution = first;
        progress.begin("compiling");
        pool.for_each(batch.size(), [&](std::size_t i, Job&) {
            Toolbox& own = toolbox.for_solution(solutions[first + i]);
            batch[i] = own.start_result(solutions[first + i]);
            builds[i] = own.build_solution(batch[i]);
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            progress.current_solution = first + i;
            StressResult result{
                batch[i].path, batch[i].language, {batch[i].verdict(), batch[i].message()}};
            result.interpreter = batch[i].interpreter;
            Toolbox& own = toolbox.for_solution(result.path);
            if (builds[i].program) stressing.stress({own, builds[i]}, result);
            result.hint = hint_of(batch[i], result);
            if (budget.asks_tools && builds[i].program && !builds[i].program->sanitized_sources) {
                ask_tools(own, result, progress);
            }
            take(std::move(result));
        }
    }
}

}  // namespace grader
