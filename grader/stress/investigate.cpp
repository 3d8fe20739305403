// From the first failure to a counterexample that is small, confirmed and explained.
#include <algorithm>

#include "grader/stress/steps.h"

namespace grader {
namespace {

// Wall seconds for shrinking; diagnosis gets half as much. A quick solution should never reach its
// budget, since the result would then depend on the machine.
constexpr double quick_budget = 20;
constexpr double slow_budget = 6;
constexpr double slow_run_seconds = 0.4;

// A TLE counts as clear if the solution does not finish in this many times the limit either.
constexpr double clear_margin = 2;

constexpr std::size_t most_confirmations = 12;
constexpr double confirming_seconds = 0.1;

struct Investigation {
    const Judge& judge;
    const CaseSource& source;
    const Search& search;
    Pool& pool;
    Progress& progress;

    const Failure& first = *search.failure;
    Verdict verdict = first.run.outcome.verdict;
    ProbeLimits limits = shrinking_limits();
    Counterexample found{first, first.test};
    // Inputs on which the solution finished when given longer, with the CPU seconds that it took.
    std::vector<std::pair<std::string, double>> finished;

    Counterexample run() {
        found.first_run = first.run;
        progress.begin("shrinking");
        const std::vector<StressCase> candidates = shrink();
        progress.begin("confirming");
        confirm_one_of(candidates);
        if (source.guess_smaller && !found.flaky) {
            Probe probe = probe_with(limits);
            found.smaller_guess = source.guess_smaller(found.test, probe);
        }
        if (can_diagnose()) {
            progress.begin("diagnosing");
            Probe probe =
                probe_with({limits.budget_seconds / 2,
                            std::min(limits.light_seconds, judge.cpu_limit()), judge.cpu_limit()});
            found.causes = source.diagnose(found, probe);
            found.diagnosis_cut_short = probe.cut_short();
        }
        const bool is_slow = is_tle() && !found.test.light && !found.flaky;
        if (source.observe && (is_slow || (found.causes && found.causes->empty()))) {
            progress.begin("comparing failures");
            const double seconds = is_slow ? judge.cpu_limit() / 10
                                           : std::min(limits.light_seconds, judge.cpu_limit());
            Probe probe = probe_with(
                {limits.budget_seconds / 2, seconds, is_slow ? seconds : judge.cpu_limit()});
            found.observations = source.observe(found, probe);
        }
        return found;
    }

    bool is_tle() const { return verdict == Verdict::time_limit; }

    Probe probe_with(const ProbeLimits& own) {
        return {judge, verdict, own, pool, progress.settled_cases};
    }

    // A light case that takes several times as long as any other did has hung, and to wait for the
    // real limit each time would use up the budget in a few tries.
    ProbeLimits shrinking_limits() const {
        const double real = judge.cpu_limit();
        if (is_tle()) {
            const double light = search.light_seconds ? 3 * *search.light_seconds : real / 4;
            const double clear = clear_margin * real;
            return {slow_budget, std::min(std::max(light, 0.05), clear), clear};
        }
        const double usual = std::max(search.light_seconds.value_or(0), first.run.cpu_seconds());
        // Each try that fails with MLE has first to fill the memory.
        const bool quick = usual < slow_run_seconds && verdict != Verdict::memory_limit;
        return {quick ? quick_budget : slow_budget, std::min(std::max(4 * usual, 0.2), real), real};
    }

    // The inputs to report, the best first. The last is the search's own.
    std::vector<StressCase> shrink() {
        Probe probe = probe_with(limits);
        if (is_tle() && !first.test.light) {
            if (const auto clearer = instead_of_narrow_tle(probe)) return *clearer;
        }
        std::vector<StressCase> candidates{source.shrink(first, search.tried, probe)};
        const std::vector<Failure>& steps = probe.failures();
        if (steps.size() > 1) candidates.push_back(steps[steps.size() / 2 - 1].test);
        candidates.push_back(first.test);
        const auto same = [](const auto& a, const auto& b) { return a.input == b.input; };
        candidates.erase(std::unique(candidates.begin(), candidates.end(), same), candidates.end());
        found.shrink_tries = probe.tries();
        found.cut_short = probe.cut_short();
        return candidates;
    }

    // A solution that only just misses the limit would pass on anything smaller, and may pass on
    // the same input next time. So the heaviest case makes the better evidence. Gives nothing if
    // the TLE is clear.
    std::optional<std::vector<StressCase>> instead_of_narrow_tle(Probe& probe) {
        const auto time_for = [&](const StressCase& test) -> std::optional<double> {
            const auto runs = probe.run_all(1, [&](std::size_t, Job&) { return test; });
            if (runs.empty() || runs[0].outcome.verdict == verdict) return std::nullopt;
            return runs[0].cpu_seconds();
        };
        const std::optional<double> needed = time_for(first.test);
        if (!needed) return std::nullopt;
        finished.emplace_back(first.test.input, *needed);
        if (!source.heaviest || source.heaviest->input == first.test.input) {
            return std::vector{first.test};
        }
        const std::optional<double> most = time_for(*source.heaviest);
        if (most && *most <= *needed) return std::vector{first.test};
        if (most) finished.emplace_back(source.heaviest->input, *most);
        return std::vector{*source.heaviest, first.test};
    }

    // Several where they are cheap, since one would miss half of the solutions that toss a coin.
    std::vector<Run> cold_runs(const StressCase& test) {
        const Stopwatch watch;
        std::vector<Run> runs(is_tle() ? 1 : most_confirmations);
        const std::size_t made = pool.scan(runs.size(), [&](std::size_t index, Job& job) {
            runs[index] = judge.run_cold(test.as_test(), job);
            ++progress.settled_cases;
            const bool enough = index > 0 && watch.seconds() > confirming_seconds;
            return enough ? Pool::Next::stop : Pool::Next::go_on;
        });
        runs.resize(made);
        return runs;
    }

    // Takes the first candidate that fails every time. If none does, the first failure stays.
    void confirm_one_of(const std::vector<StressCase>& candidates) {
        const auto fails_alike = [&](const Run& each) { return each.outcome.verdict == verdict; };
        bool confirmed = false;
        for (const StressCase& test : candidates) {
            const std::vector<Run> runs = cold_runs(test);
            confirmed = std::ranges::all_of(runs, fails_alike);
            if (confirmed) {
                found.test = test;
                found.run = runs.front();
                break;
            }
            // A run that was only cut off early has not failed before.
            const bool failed_before = !is_tle() || limits.seconds_for(test) >= judge.cpu_limit();
            if (failed_before && !std::ranges::all_of(runs, &Run::failed)) found.flaky = true;
        }
        if (!confirmed) found.flaky = true;
        for (const auto& [input, seconds] : finished) {
            if (input == found.test.input) found.needed_seconds = seconds;
        }
    }

    // Known faults are those of logic: they give a wrong answer, a crash or a hang.
    bool can_diagnose() const {
        if (!source.diagnose || found.flaky || found.run.stopped_by_sanitizer) return false;
        if (is_tle()) return found.test.light;
        return verdict == Verdict::wrong_answer || verdict == Verdict::run_time_error;
    }
};

}  // namespace

Counterexample investigate(const Judge& judge, const CaseSource& source, const Search& search,
                           Pool& pool, Progress& progress) {
    return Investigation{judge, source, search, pool, progress}.run();
}

}  // namespace grader
