#include "grader/stress/general_source.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "grader/model/shrink.h"
#include "grader/os/text.h"
#include "grader/stress/general_cases.h"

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
        if (probe.out_of_time(cases.can_vary() ? 1.5 : 0.5)) return Pool::Next::stop;
        // A number this high never gives a large input.
        StressCase test = cases.new_input(
            (cases.has_generator() ? 0 : model::Inputs::first_small_only) + start + offset, job);
        const std::size_t size = test.input.size();
        // The small ones are always kept, since they are the ones that matter.
        if (size < std::min(to_beat.input.size(), mib) &&
            (size < 16 * kib || held.fetch_add(size) + size <= most_held_bytes)) {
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

// With no validator, the candidates keep to the model's guesses.
StressCase shrunk(GeneralCases& cases, StressCase best, Probe& probe) {
    Job& own = cases.pool.own_job();
    model::Inputs& inputs = cases.inputs(own);
    const auto first_failure = [&](std::size_t count, const model::Candidates& candidates) {
        const auto first = probe.first_failure(count, [&](std::size_t index, Job& job) {
            StressCase test{
                .input = candidates(index), .like = best.like, .is_guess = !cases.can_validate()};
            if (test.input.empty() || cases.is_garbled(test.input) ||
                (test.is_guess ? !inputs.fits_guesses(test.input)
                               : cases.validate(test.input, test.like, job).has_value())) {
                return StressCase{.is_void = true};
            }
            return cases.answered(std::move(test), job);
        });
        if (first) best = probe.failures().back().test;
        return first;
    };
    model::shrink(inputs.model_for(best.input, cases.validator(own, best.like)),
                  std::string(best.input), {first_failure, [&] { return probe.out_of_time(); }});
    return best;
}

StressCase shrink_failure(GeneralCases& cases, const Failure& failure, std::size_t tried,
                          Probe& probe) {
    if (!cases.can_answer() || cases.examples.empty() ||
        (!cases.can_validate() && !failure.test.is_guess)) {
        return cases.has_generator() && !cases.settings.from
                   ? shortest_new(cases, failure.test, tried, probe)
                   : failure.test;
    }
    if (failure.test.is_grown && is_sought(Find::slow, failure.test, failure.run)) {
        return failure.test;
    }
    StressCase best = failure.test;
    // A small input may fail in the same way, though no cut leads to it. The user's own input has
    // the first turn, since another may show another fault.
    if (cases.settings.from || best.input.size() < 16 * kib) best = shrunk(cases, best, probe);
    if (best.input.size() <= small_input_bytes || !cases.can_vary() || probe.out_of_time(1.5)) {
        return best;
    }
    const StressCase other = shortest_new(cases, best, tried, probe);
    return other.input == best.input && best.input != failure.test.input
               ? best
               : shrunk(cases, other, probe);
}

// The sizes that the search kept to.
void note_sizes(GeneralCases& cases, StressResult& result) {
    model::Inputs& inputs = cases.inputs(cases.pool.own_job());
    const model::Model* full = inputs.full_model_if_known();
    const model::Model& model = full != nullptr ? *full : inputs.small_model();
    Words sizes;
    for (model::Id id = 0; id < model.fields.size() && sizes.size() < 4; ++id) {
        const model::Field& field = model.fields[id];
        if (model.is_size(id) && (field.is_number() || sizes.size() < 2)) {
            sizes.push_back(size_phrase(field, field.most.value));
        }
    }
    if (!cases.can_validate()) {
        result.notes.push_back(
            "No validator checked the new inputs, so they kept close to the given cases" +
            (sizes.empty() ? "." : ", and went up to " + joined(sizes, ", ") + '.'));
    } else if (full == nullptr && !sizes.empty()) {
        result.notes.emplace_back("No input of full size was tried.");
    } else if (!sizes.empty()) {
        result.notes.push_back("No input above " + joined(sizes, " or ") + " was valid.");
    }
    if (cases.can_validate() && full != nullptr &&
        !cases.is_within_reach({}, cases.pool.own_job())) {
        result.notes.emplace_back(
            "The reference is too slow for the largest inputs, so only the time was judged on "
            "those.");
    }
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
    if (!cases.can_answer()) {
        result.advice = "With --reference, new inputs would be tried and a failure shrunk.";
    } else if (!cases.can_validate()) {
        result.advice =
            "With --validator, inputs would reach the true bounds and a verdict be sure. "
            "`snakejudge describe` writes one from the samples.";
    } else if (cases.examples.empty() && !cases.has_generator() && !cases.settings.from) {
        result.advice = "With a valid test of at most 1 MiB, inputs would be varied.";
    }
    if (result.outcome.verdict == Verdict::accepted && cases.can_vary() &&
        result.cases_tried > cases.given.size() && !cases.settings.from) {
        note_sizes(cases, result);
    }
    if (!result.counterexample) return;
    Counterexample& found = *result.counterexample;
    Job& job = cases.pool.own_job();
    if (found.test.is_guess) {
        result.outcome = {
            Verdict::different,
            "it differs from the reference on an input that no validator has checked:\n" +
                result.outcome.message};
        return;
    }
    if (!found.test.has_answer) found.unfit_to_save = "the reference gives no answer to it";
    const bool is_sure =
        found.test.is_given || cases.settings.keeps_unanswered || !found.test.has_answer;
    if (const auto objection =
            is_sure ? std::nullopt : confirm_answer(cases, found.test, result.path, job)) {
        result.outcome = {Verdict::judge_error, "not judged: " + *objection};
        if (found.first.is_given) {
            result.outcome.message += "\nThe solution does fail " + found.first.origin + '.';
        }
        found.unfit_to_save = "its answer is in doubt";
    }
    if (cases.like_of_out == nullptr) return;
    if (const auto rejection = cases.validate(found.test.input, cases.like_of_out, job, true)) {
        found.unfit_to_save = "it is not valid for that group: " + *rejection;
    }
}

}  // namespace

CaseSource general_source(const std::shared_ptr<GeneralCases>& cases) {
    const bool has_new = !cases->settings.from && (cases->has_generator() || cases->can_vary());
    const std::size_t fixed = cases->settings.from ? 1 : cases->given.size();
    CaseSource source{
        .make_case = std::bind_front(&GeneralCases::case_at, cases),
        .essential_cases = fixed + (!has_new            ? 0
                                    : cases->can_vary() ? 100
                                                        : 1),
        .shrink = [cases](const Failure& failure, std::size_t tried,
                          Probe& probe) { return shrink_failure(*cases, failure, tried, probe); },
        .count = has_new ? std::size_t{most_stress_cases} : fixed,
        .confirm_input = std::bind_front(&GeneralCases::confirm_input, cases),
        .review = [cases](StressResult& result) { review(*cases, result); }};
    if (has_new && cases->can_vary() && cases->can_validate()) {
        source.hunt = [cases](const Judge& judge, const SearchBounds& bounds, auto& runs) {
            return hunt(*cases, judge, bounds, runs);
        };
    }
    if (!cases->can_validate() && cases->can_answer() && !cases->examples.empty()) {
        source.guess_smaller = [cases](const StressCase& test, Probe& probe) {
            const std::string smaller =
                test.is_guess ? test.input : shrunk(*cases, test, probe).input;
            return smaller == test.input ? std::nullopt : std::optional(smaller);
        };
    }
    return source;
}

}  // namespace grader
