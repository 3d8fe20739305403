#include "grader/stress/stress.h"

#include <algorithm>
#include <stdexcept>

#include "grader/stress/investigate.h"

namespace grader {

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

StressResult Stresser::stress_next(StressProgress& progress) {
    progress.begin(Stage::compiling);
    if (ready_.empty()) compile_ahead();
    const Build build = std::move(ready_.front().build);
    StressResult result = std::move(ready_.front().result);
    ready_.pop_front();
    if (!build.program) return result;

    progress.begin(Stage::searching);
    const Stopwatch watch;
    const Testee testee(build);
    const Search found = search(testee, problem_.make_case, bounds(), crew_, progress.runs);
    result.cases_tried = found.tried;
    result.search_seconds = watch.seconds();
    if (found.failure) result.ruling = found.failure->trial.ruling;
    if (found.failure && result.ruling.verdict != Verdict::judge_error) {
        result.counterexample = investigate(testee, problem_, found, crew_, progress);
        result.ruling = result.counterexample->trial.ruling;
    }
    result.total_seconds = watch.seconds();
    return result;
}

}  // namespace grader
