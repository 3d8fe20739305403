#include "grader/stress/investigate.h"

#include <algorithm>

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

double cpu_seconds_of(const Trial& trial) {
    return trial.usage.cpu_ms / 1000;
}

class Investigation {
public:
    Investigation(const Testee& testee, const StressProblem& problem, const Search& search,
                  Crew& crew, StressProgress& progress)
        : testee_(testee),
          problem_(problem),
          search_(search),
          crew_(crew),
          progress_(progress),
          first_(*search.failure),
          verdict_(first_.trial.ruling.verdict),
          limits_(shrinking_limits()),
          found_{first_, first_.test} {}

    Counterexample run() {
        progress_.begin(Stage::shrinking);
        const std::vector<StressCase> candidates = shrink();
        progress_.begin(Stage::confirming);
        confirm_one_of(candidates);
        if (can_diagnose()) {
            progress_.begin(Stage::diagnosing);
            Probe probe = probe_with({limits_.budget_seconds / 2,
                                      std::min(limits_.light_seconds, testee_.cpu_limit()),
                                      testee_.cpu_limit()});
            found_.causes = problem_.diagnose(found_, probe);
            found_.diagnosis_cut_short = probe.cut_short();
        }
        return found_;
    }

private:
    bool is_tle() const { return verdict_ == Verdict::time_limit; }

    Probe probe_with(const ProbeLimits& limits) {
        return {testee_, verdict_, limits, crew_, progress_.runs};
    }

    // A light case that takes several times as long as any other did has hung, and to wait for the
    // real limit each time would use up the budget in a few tries.
    ProbeLimits shrinking_limits() const {
        const double real = testee_.cpu_limit();
        if (is_tle()) {
            const double light = search_.light_seconds ? 3 * *search_.light_seconds : real / 4;
            const double clear = clear_margin * real;
            return {slow_budget, std::min(std::max(light, 0.05), clear), clear};
        }
        const double usual =
            std::max(search_.light_seconds.value_or(0), cpu_seconds_of(first_.trial));
        // Each try that fails with MLE has first to fill the memory.
        const bool quick = usual < slow_run_seconds && verdict_ != Verdict::memory_limit;
        return {quick ? quick_budget : slow_budget, std::min(std::max(4 * usual, 0.2), real), real};
    }

    // The inputs to report, the best first. The last is the search's own.
    std::vector<StressCase> shrink() {
        Probe probe = probe_with(limits_);
        if (is_tle() && !first_.test.light) {
            if (const auto clearer = instead_of_narrow_tle(probe)) return *clearer;
        }
        std::vector<StressCase> candidates{problem_.shrink(first_, search_.tried, probe)};
        const std::vector<Failure>& steps = probe.failures();
        if (steps.size() > 1) candidates.push_back(steps[steps.size() / 2 - 1].test);
        candidates.push_back(first_.test);
        const auto same = [](const auto& a, const auto& b) { return a.input == b.input; };
        candidates.erase(std::unique(candidates.begin(), candidates.end(), same), candidates.end());
        found_.shrink_tries = probe.tries();
        found_.cut_short = probe.cut_short();
        return candidates;
    }

    // A solution that only just misses the limit would pass on anything smaller, and may pass on
    // the same input next time. So the heaviest case makes the better evidence. Gives nothing if
    // the TLE is clear.
    std::optional<std::vector<StressCase>> instead_of_narrow_tle(Probe& probe) {
        const auto time_for = [&](const StressCase& test) -> std::optional<double> {
            const auto trials = probe.run_all(1, [&](std::size_t, Job&) { return test; });
            if (trials.empty() || trials[0].ruling.verdict == verdict_) return std::nullopt;
            return cpu_seconds_of(trials[0]);
        };
        const std::optional<double> needed = time_for(first_.test);
        if (!needed) return std::nullopt;
        needed_.emplace_back(first_.test.input, *needed);
        if (!problem_.heaviest || problem_.heaviest->input == first_.test.input) {
            return std::vector{first_.test};
        }
        const std::optional<double> most = time_for(*problem_.heaviest);
        if (most && *most <= *needed) return std::vector{first_.test};
        if (most) needed_.emplace_back(problem_.heaviest->input, *most);
        return std::vector{*problem_.heaviest, first_.test};
    }

    // Several where they are cheap, since one would miss half of the solutions that toss a coin.
    std::vector<Trial> cold_runs(const StressCase& test) {
        const Stopwatch watch;
        std::vector<Trial> trials(is_tle() ? 1 : most_confirmations);
        const std::size_t made = crew_.scan(trials.size(), [&](std::size_t index, Job& job) {
            trials[index] = testee_.run_cold(test, job);
            ++progress_.runs;
            const bool enough = index > 0 && watch.seconds() > confirming_seconds;
            return enough ? Crew::Next::stop : Crew::Next::go_on;
        });
        trials.resize(made);
        return trials;
    }

    // Takes the first candidate that fails every time. If none does, the first failure stays.
    void confirm_one_of(const std::vector<StressCase>& candidates) {
        const auto fails_alike = [&](const Trial& each) { return each.ruling.verdict == verdict_; };
        bool confirmed = false;
        for (const StressCase& test : candidates) {
            const std::vector<Trial> trials = cold_runs(test);
            confirmed = std::ranges::all_of(trials, fails_alike);
            if (confirmed) {
                found_.test = test;
                found_.trial = trials.front();
                break;
            }
            // A run that was only cut off early has not failed before.
            const bool failed_before =
                !is_tle() || limits_.seconds_for(test) >= testee_.cpu_limit();
            if (failed_before && !std::ranges::all_of(trials, &Trial::failed)) found_.flaky = true;
        }
        if (!confirmed) found_.flaky = true;
        for (const auto& [input, seconds] : needed_) {
            if (input == found_.test.input) found_.needed_seconds = seconds;
        }
    }

    // Known faults are those of logic: they give a wrong answer, a crash or a hang.
    bool can_diagnose() const {
        if (!problem_.diagnose || found_.flaky || found_.trial.stopped_by_sanitizer) return false;
        if (is_tle()) return found_.test.light;
        return verdict_ == Verdict::wrong_answer || verdict_ == Verdict::run_time_error;
    }

    const Testee& testee_;
    const StressProblem& problem_;
    const Search& search_;
    Crew& crew_;
    StressProgress& progress_;
    const Failure& first_;
    Verdict verdict_;
    ProbeLimits limits_;
    Counterexample found_;
    // Inputs on which the solution finished when given longer, with the CPU seconds that it took.
    std::vector<std::pair<std::string, double>> needed_;
};

}  // namespace

Counterexample investigate(const Testee& testee, const StressProblem& problem, const Search& search,
                           Crew& crew, StressProgress& progress) {
    return Investigation(testee, problem, search, crew, progress).run();
}

}  // namespace grader
