#include "grader/judge/judge.h"

#include <stdexcept>
#include <utility>

#include "grader/judge/sanitizer.h"
#include "grader/os/text.h"
#include "grader/warm/warm_servers.h"

namespace grader {

Build build_solution(Submission& submission, const Problem& problem, Compiler& compiler,
                     Runner& runner) {
    try {
        Build build = compiler.build(submission.path, problem.limits, runner,
                                     problem.rules_for(submission.path));
        if (!build.program) submission.compile_error = build.error;
        return build;
    } catch (const std::runtime_error& error) {
        submission.judge_error = error.what();
        return {};
    }
}

Judge::Judge(const Problem& problem, const OutputJudge& outputs, Build build)
    : problem_(problem), outputs_(outputs), build_(std::move(build)) {
    outputs.hide_from(build_.program->command);
}

Trial Judge::run(const TestCase& test, Job& job, std::optional<double> cpu_seconds) const {
    // A server has one command line, and gives a case all of its input at once.
    const bool can_start_warm =
        test.arguments.empty() && !problem_.type.interactive && !problem_.type.multi_pass;
    if (warm_ != nullptr && can_start_warm) {
        const Limits limits = limits_with(cpu_seconds);
        if (const auto execution = warm_->run(load(test.input), limits.cpu_seconds, job.number)) {
            return trial_of(*execution, limits, [&](std::string_view output) {
                return outputs_.judge(test, output, job.runner);
            });
        }
    }
    return run_cold(test, load_case(test), job.runner, cpu_seconds);
}

Trial Judge::run_cold(const TestCase& test, const LoadedCase& loaded, Runner& runner,
                      std::optional<double> cpu_seconds) const {
    const Limits limits = limits_with(cpu_seconds);
    Command command = build_.program->command;
    command.arguments.insert(command.arguments.end(), test.arguments.begin(), test.arguments.end());
    return trial_of(
        runner.run(command, loaded.input, limits), limits,
        [&](std::string_view output) { return outputs_.judge(test, loaded, output, runner); });
}

Limits Judge::limits_with(std::optional<double> cpu_seconds) const {
    Limits limits = build_.program->limits;
    if (cpu_seconds) limits.cpu_seconds = *cpu_seconds;
    return limits;
}

Trial Judge::trial_of(const Execution& execution, const Limits& limits,
                      const std::function<Judgement(std::string_view)>& check) const {
    Trial trial{.usage = execution.usage, .output = start_of(execution.output, excerpt_bytes)};
    const auto ask_checker = [&](std::string_view output) {
        Judgement judgement = check(output);
        trial.judge_message = std::move(judgement.judge_message);
        return judgement.ruling;
    };
    trial.ruling = rule_on(build_, execution, ask_checker, limits);
    if (trial.failed()) {
        const Program& program = *build_.program;
        trial.stopped_by_sanitizer =
            !execution.succeeded() && sanitizer_finding(program, execution.errors);
        trial.errors = end_of(program.in_authors_terms(execution.errors), excerpt_bytes);
    }
    return trial;
}

CaseResult case_result(const TestCase& test, const LoadedCase& loaded, Trial trial) {
    CaseResult result{test.name, std::move(trial.ruling), trial.usage, std::nullopt,
                      std::move(trial.judge_message)};
    if (result.failed()) {
        result.excerpts = {loaded.input_excerpt, start_of(loaded.answer, excerpt_bytes),
                           std::move(trial.output), std::move(trial.errors)};
    }
    return result;
}

}  // namespace grader
