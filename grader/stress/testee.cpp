#include "grader/stress/testee.h"

#include "grader/judge/case_loader.h"
#include "grader/judge/sanitizer.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/warm/pool.h"

namespace grader {

Trial Testee::run(const StressCase& test, double cpu_seconds, Job& job) const {
    if (warm_ != nullptr) {
        std::optional<Execution> execution = warm_->run(test.input, cpu_seconds, job.number);
        if (execution) return judged(test, std::move(*execution));
    }
    Limits limits = build_.program->limits;
    limits.cpu_seconds = cpu_seconds;
    return judged(test, job.runner.run(build_.program->command, Input(test.input), limits));
}

Trial Testee::run_cold(const StressCase& test, Job& job) const {
    const Program& program = *build_.program;
    return judged(test, job.runner.run(program.command, Input(test.input), program.limits));
}

Trial Testee::judged(const StressCase& test, Execution execution) const {
    const auto check = [&](std::string_view output) { return compare_tokens(test.answer, output); };
    Trial trial{rule_on(build_, execution, check), execution.usage,
                start_of(execution.output, excerpt_bytes)};
    if (trial.failed()) {
        trial.stopped_by_sanitizer =
            !execution.succeeded() && sanitizer_finding(*build_.program, execution.errors);
        trial.errors =
            end_of(build_.program->in_authors_terms(std::move(execution.errors)), excerpt_bytes);
    }
    return trial;
}

}  // namespace grader
