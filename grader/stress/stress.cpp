#include "grader/stress/stress.h"

#include <algorithm>
#include <stdexcept>

#include "grader/judge/hints.h"
#include "grader/stress/cross_check.h"
#include "grader/stress/investigate.h"
#include "grader/warm/pool.h"

namespace grader {
namespace {

// What grading would say of the same outcome.
std::string hint_for(const StressResult& result) {
    Submission submission{result.path, result.language};
    if (result.ruling.verdict == Verdict::compile_error) {
        submission.compile_error = result.ruling.message;
    }
    if (const auto& found = result.counterexample) {
        const Trial& trial = found->trial;
        // One accepted case stands for all that passed.
        if (result.cases_tried > 1) submission.cases.emplace_back();
        submission.cases.push_back({"", trial.ruling, trial.usage,
                                    Excerpts{"", found->test.answer, trial.output, trial.errors}});
    }
    return grader::hint_for(submission);
}

}  // namespace

// Notes in the result why there is no program, so that one bad file stops no other.
Stresser::Compiled Stresser::compile(const fs::path& solution, Runner& runner) {
    Compiled compiled{{solution, compiler_.language_name(solution)}};
    Ruling& ruling = compiled.result.ruling;
    try {
        compiled.build = compiler_.build(solution, options_.limits, runner);
        if (!compiled.build.program) ruling = {Verdict::compile_error, compiled.build.error};
    } catch (const std::runtime_error& error) {
        ruling = {Verdict::judge_error, error.what()};
    }
    return compiled;
}

// One for each job, since a compiler uses only one core.
void Stresser::compile_ahead() {
    ready_.resize(std::min(crew_.size(), solutions_.size() - compiled_));
    crew_.scan(ready_.size(), [&](std::size_t index, Job& job) {
        ready_[index] = compile(solutions_[compiled_ + index], job.runner);
        return Crew::Next::go_on;
    });
    compiled_ += ready_.size();
}

SearchBounds Stresser::bounds() const {
    if (!options_.count && !options_.seconds) {
        return {most_stress_cases, default_search_seconds, problem_.essential_cases};
    }
    SearchBounds bounds{options_.count.value_or(most_stress_cases)};
    if (options_.seconds) bounds.seconds = *options_.seconds;
    return bounds;
}

// From the search to the likely cause. A failure that is `known` serves if the search finds none.
void Stresser::examine(const Testee& testee, const std::optional<Failure>& known,
                       StressResult& result, StressProgress& progress) {
    progress.begin(Stage::searching);
    const Stopwatch watch;
    Search found = search(testee, problem_.make_case, bounds(), crew_, progress.runs);
    if (!found.failure) found.failure = known;
    result.cases_tried = found.tried;
    result.search_seconds = watch.seconds();
    result.ruling = found.failure ? found.failure->trial.ruling : Ruling{};
    result.counterexample.reset();
    if (found.failure && result.ruling.verdict != Verdict::judge_error) {
        result.counterexample = investigate(testee, problem_, found, crew_, progress);
        result.ruling = result.counterexample->trial.ruling;
    }
}

StressResult Stresser::stress_next(StressProgress& progress) {
    progress.begin(Stage::compiling);
    if (ready_.empty()) compile_ahead();
    const Build build = std::move(ready_.front().build);
    StressResult result = std::move(ready_.front().result);
    ready_.pop_front();
    result.hint = hint_for(result);
    if (!build.program) return result;

    const Stopwatch watch;
    std::optional<Doubt> doubt;
    {
        WarmPool pool(build, crew_.size(), compiler_, crew_.own_runner());
        const Testee testee(build, &pool);
        examine(testee, std::nullopt, result, progress);
        if (pool.runs() > 0) doubt = cross_check(testee, problem_, result, crew_);
        result.cold_reason = pool.cold_reason();
    }
    if (doubt) {
        examine(Testee(build), doubt->cold_failure, result, progress);
        const bool flaky = result.counterexample && result.counterexample->flaky;
        result.cold_reason = flaky ? "the solution is flaky" : doubt->reason;
    }
    result.hint = hint_for(result);
    result.warm = result.cold_reason.empty();
    result.total_seconds = watch.seconds();
    return result;
}

}  // namespace grader
