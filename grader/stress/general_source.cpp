#include "grader/stress/general_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "grader/os/text.h"
#include "grader/stress/general_cases.h"
#include "grader/vary/shrink.h"

namespace grader {
namespace {

// An input that a person can trace by hand.
constexpr std::size_t small_input_bytes = 100;

// The new inputs that wait to be tried take at most about this much memory.
constexpr std::size_t most_held_bytes = 256 * mib;

// Measures first, and then tries from the shortest up: the first failure is the one to keep, and
// the longer inputs cost neither the reference nor the solution a run.
StressCase shortest_new(GeneralCases& cases, const StressCase& to_beat, std::size_t tried,
                        Probe& probe) {
    const std::size_t start = tried - std::min(tried, cases.given.size());
    std::vector<StressCase> shorter(further_inputs * (cases.can_vary() ? 3 : 1));
    std::atomic<std::size_t> held = 0;
    probe.pool().scan(shorter.size(), [&](std::size_t offset, Job& job) {
        if (probe.out_of_time(cases.can_vary() ? 0.8 : 0.5)) return Pool::Next::stop;
        StressCase test = cases.new_input(start + offset, job);
        const std::size_t size = test.input.size();
        // The small ones are always kept, since they are the ones that matter.
        if (size < std::min(to_beat.input.size(), mib) &&
            (size < 16 * kib || (held += size) <= most_held_bytes)) {
            shorter[offset] = std::move(test);
        }
        return Pool::Next::go_on;
    });
    std::erase_if(shorter, [](const StressCase& each) { return each.input.empty(); });
    std::ranges::stable_sort(shorter, {}, [](const StressCase& each) { return each.input.size(); });
    const auto make_case = [&](std::size_t rank, Job& job) {
        return cases.answered(shorter[rank], job);
    };
    return probe.first_failure(shorter.size(), make_case) ? probe.failures().back().test : to_beat;
}

StressCase shrunk(GeneralCases& cases, StressCase best, Probe& probe) {
    const auto try_in_order = [&](std::size_t count, const vary::Candidates& candidates) {
        std::atomic<bool> any_valid = false;
        const auto first = probe.first_failure(count, [&](std::size_t index, Job& job) {
            StressCase test{.input = candidates(index), .like = best.like};
            if (test.input.empty() || cases.validate(test.input, test.like, job)) {
                return StressCase{.is_void = true};
            }
            any_valid = true;
            return cases.answered(std::move(test), job);
        });
        if (first) best = probe.failures().back().test;
        return vary::Attempt{first, any_valid};
    };
    vary::shrink(std::string(best.input), cases.examples,
                 {try_in_order, [&] { return probe.out_of_time(); }});
    return best;
}

StressCase shrink_failure(GeneralCases& cases, const Failure& failure, std::size_t tried,
                          Probe& probe) {
    if (!cases.can_validate() || !cases.can_answer()) {
        return cases.has_generator() && !cases.settings.from
                   ? shortest_new(cases, failure.test, tried, probe)
                   : failure.test;
    }
    StressCase best = shrunk(cases, failure.test, probe);
    // A small input may fail for the same reason, though no cut leads to it.
    if (best.input.size() <= small_input_bytes || !cases.can_vary() || cases.settings.from ||
        probe.out_of_time()) {
        return best;
    }
    const StressCase other = shortest_new(cases, best, tried, probe);
    return other.input == best.input ? best : shrunk(cases, other, probe);
}

// A new input's answer is only as good as the reference.
std::optional<std::string> confirm_answer(GeneralCases& cases, const StressCase& test,
                                          const fs::path& suspect, Job& job) {
    const Words dissent =
        cases.settings.only_new ? Words() : cases.reference->run_peers(test, suspect);
    if (!dissent.empty()) {
        return fmt::format(
            "the accepted solutions disagree on this input. The answer is that of {}, and\n{}",
            cases.reference->path().native(), joined(dissent, "\n"));
    }
    if (const auto finding = cases.validators.validate(
            test.input, {.like = test.as_test(), .may_start_warm = false}, job)) {
        return "the input passed the validator once, but not again: " + finding->message;
    }
    return cases.reference->run_to_confirm(test, job);
}

void review(GeneralCases& cases, StressResult& result) {
    result.caveat = cases.caveat_after(result.cases_tried, result.counterexample.has_value());
    if (!cases.can_validate()) {
        result.advice =
            "With --validator, a program or a few lines of Checktestdata, inputs would be varied "
            "and a failure shrunk.";
    } else if (!cases.can_answer()) {
        result.advice = "With --reference, inputs would be varied and a failure shrunk.";
    } else if (cases.examples.empty() && !cases.has_generator() && !cases.settings.from) {
        result.advice = "With a valid test of at most 1 MiB, inputs would be varied.";
    }
    if (!result.counterexample) return;
    Counterexample& found = *result.counterexample;
    Job& job = cases.pool.own_job();
    const bool is_sure = found.test.is_given || cases.settings.keeps_unanswered;
    if (const auto objection =
            is_sure ? std::nullopt : confirm_answer(cases, found.test, result.path, job)) {
        result.outcome = {Verdict::judge_error, "not judged: " + *objection};
        if (found.first.is_given)
            result.outcome.message += "\nThe solution does fail " + found.first.origin + '.';
        found.unfit_to_save = "its answer is in doubt";
    }
    if (cases.model_of_out == nullptr) return;
    if (const auto rejection = cases.validate(found.test.input, cases.model_of_out, job, true)) {
        found.unfit_to_save = "it is not valid for that group: " + *rejection;
    }
}

std::vector<vary::UnreachedBound> unreached_bounds(GeneralCases& cases) {
    if (cases.examples.empty()) return {};
    Job& job = cases.pool.own_job();
    const std::vector<TestCase>& all = cases.problem.cases;
    const auto is_valid = [&](const std::string& input) {
        return !cases.validate(input, cases.model, job);
    };
    return cases.variations(job).bounds_beyond(
        all.size(), [&](std::size_t i) { return load(all[i].input); }, is_valid);
}

}  // namespace

GeneralSource general_source(Toolbox& toolbox, const GeneralSettings& settings) {
    const auto cases = std::make_shared<GeneralCases>(toolbox, settings);
    const bool has_new = !settings.from && (cases->has_generator() || cases->can_vary());
    const std::size_t fixed = settings.from ? 1 : cases->given.size();
    return {
        {.make_case = std::bind_front(&GeneralCases::case_at, cases),
         .essential_cases = fixed + (!has_new            ? 0
                                     : cases->can_vary() ? 100
                                                         : 1),
         .shrink = [cases](const Failure& failure, std::size_t tried,
                           Probe& probe) { return shrink_failure(*cases, failure, tried, probe); },
         .count = has_new ? std::size_t{most_stress_cases} : fixed,
         .review = [cases](StressResult& result) { review(*cases, result); }},
        cases->can_answer() ? cases->reference->path() : fs::path(),
        has_new,
        [cases] { return unreached_bounds(*cases); }};
}

}  // namespace grader
