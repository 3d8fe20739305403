#include "grader/stress/jury.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

const TestCase plain_case;

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code error;
    return fs::equivalent(a, b, error);
}

bool is_same_or_copy(const fs::path& a, const fs::path& b) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(a, error);
    return is_same_file(a, b) || (size <= max_source_bytes && size == fs::file_size(b, error) &&
                                  read_file(a, max_source_bytes) == read_file(b, max_source_bytes));
}

}  // namespace

Limits generous_limits(const Limits& limits) {
    return {std::max(10.0, 2 * limits.cpu_seconds),
            std::max<std::int64_t>(1024 * mib, limits.memory_bytes),
            std::max<std::int64_t>(64 * mib, limits.output_bytes)};
}

std::string fault_of_run(const Tool& tool, const Execution& run, bool may_print_nothing) {
    std::string cause = outcome_of(tool.build, run, [&](std::string_view output) {
                            const bool is_blank =
                                !may_print_nothing && compare_tokens("", output).message.empty();
                            return Outcome{.message = is_blank ? "printed nothing" : ""};
                        }).message;
    // The message of a crash has the end of stderr already.
    if (!cause.empty() && !contains(cause, "\n") && !run.errors.empty()) {
        cause += '\n' + end_of(tool.build.program->in_authors_terms(run.errors), kib);
    }
    return cause;
}

Execution run_for_answer(const Tool& tool, const Problem& problem, ToolCall call,
                         std::string_view input, Runner& runner) {
    const TemporaryFolder folder;
    call.scratch = folder.path();
    call.written = {problem.input_file, problem.output_file};
    if (!problem.input_file.empty()) write_file(call.scratch / problem.input_file, input);
    Execution run = tool.run(call, Input(input), runner);
    // A reference that the user names may print its answer all the same.
    if (auto written = bytes_left_in(call.scratch / problem.output_file, max_test_file_bytes)) {
        run.output = std::move(*written);
    }
    return run;
}

Jury::Jury(const Problem& problem, const std::vector<fs::path>& suspects, Pool& pool)
    : problem_(problem), pool_(pool), compiler_({.languages = problem.checkers.languages}) {
    std::vector<fs::path> references =
        problem.reference.empty() ? problem.accepted : std::vector{problem.reference};
    std::stable_partition(references.begin(), references.end(), [&](const fs::path& path) {
        return std::ranges::none_of(
            suspects, [&](const fs::path& suspect) { return is_same_or_copy(path, suspect); });
    });
    const auto build_reference = [&](Job& job) {
        for (const fs::path& path : references) {
            try {
                const SourceRules rules = problem.reference.empty() ? problem.rules_for(path)
                                                                    : problem.tool_rules_for(path);
                reference_.emplace(build_tool("reference", path, generous_limits(problem.limits),
                                              rules, compiler_, job.runner),
                                   compiler_, pool.size());
                return;
            } catch (const std::runtime_error&) {
                if (!problem.reference.empty()) throw;
            }
        }
    };
    pool.for_each(3, [&](std::size_t i, Job& job) {
        if (i == 0) build_reference(job);
        if (i == 1) validators_ = build_validators(problem, compiler_, pool);
        if (i == 2) outputs_.emplace(problem.checkers);
    });
}

std::optional<std::string> Jury::validate(const std::string& input, const TestCase* like, Job& job,
                                          bool needs_reason) const {
    // A validator may well hang on what it never expected.
    const std::optional<double> seconds =
        needs_reason ? std::nullopt : std::optional(1 + static_cast<double>(input.size()) / 2e5);
    const std::optional<Finding> finding = validators_.validate(
        input, {like != nullptr ? *like : plain_case, {}, seconds, needs_reason}, job);
    if (finding && !finding->file.empty() && needs_reason) {
        throw std::runtime_error(fmt::format("{}: {}", place_of(*finding), finding->message));
    }
    if (!finding) return std::nullopt;
    return finding->line > 0 ? fmt::format("line {}: {}", finding->line, finding->message)
                             : finding->message;
}

std::string Jury::answer(StressCase& test, Job& job, std::optional<double> seconds) {
    const TestCase& like = test.like != nullptr ? *test.like : plain_case;
    if (problem_.type.is_dialogue()) {
        // No program writes the answer of a dialogue. The model's does if the reference passes with
        // it.
        test.answer = load(like.answer);
        const TestCase own = test.as_test();
        const Run run = Judge(problem_, *outputs_, reference_->tool().build)
                            .run_cold(own, load_case(own), job.runner, seconds);
        test.score = run.outcome.score;
        return run.outcome.message;
    }
    const ToolCall call{.arguments = like.arguments, .most_seconds = seconds, .files = like.files};
    std::optional<Execution> run =
        problem_.allows_file_writing ? std::nullopt : reference_->run_warm(call, test.input, job);
    if (!run || (!run->succeeded() && run->usage.exceeded != Exceeded::cpu_time)) {
        run = run_for_answer(reference_->tool(), problem_, call, test.input, job.runner);
    }
    if (std::string fault = fault_of_run(reference_->tool(), *run, can_validate());
        !fault.empty()) {
        return fault;
    }
    test.answer = std::move(run->output);
    if (like.score.need <= ScoreRule::Need::forbidden || problem_.checkers.programs.empty()) {
        return "";
    }
    const Outcome outcome = outputs_->judge(test.as_test(), test.answer, job.runner).outcome;
    test.score = outcome.score;
    return outcome.message;
}

void Jury::score(StressCase& test, Job& job) const {
    if (!reference_ || test.like->score.need <= ScoreRule::Need::forbidden ||
        problem_.checkers.programs.empty()) {
        return;
    }
    test.score = Judge(problem_, *outputs_, reference_->tool().build)
                     .run_cold(test.as_test(), job)
                     .outcome.score;
}

std::string Jury::confirm(const StressCase& test) {
    const TestCase own = test.as_test();
    std::string objection;
    pool_.for_each(1, [&](std::size_t, Job& job) {
        if (const auto finding =
                validators_.validate(test.input, {.like = own, .may_start_warm = false}, job)) {
            objection = "the input passed the validator once, but not again: " + finding->message;
        } else if (reference_ && (problem_.reference.empty() || problem_.output_file.empty())) {
            const Outcome outcome =
                Judge(problem_, *outputs_, reference_->tool().build).run_cold(own, job).outcome;
            if (outcome.verdict != Verdict::accepted) {
                objection = fmt::format("the reference {} fails this input itself: {}",
                                        reference().native(), outcome.message);
            }
        }
    });
    return objection;
}

std::vector<std::string> Jury::dissent_on(const StressCase& test, const fs::path& suspect) {
    std::vector<std::string> lines(problem_.accepted.size());
    pool_.for_each(lines.size(), [&](std::size_t i, Job& job) {
        Result peer{problem_.accepted[i]};
        if (is_same_file(peer.path, suspect) || is_same_file(peer.path, reference())) return;
        const Build build = build_solution(peer, problem_, compiler_, job.runner);
        if (!build.program) return;
        TestCase own = test.as_test();
        own.score_to_reach.reset();
        const Outcome outcome = Judge(problem_, *outputs_, build).run_cold(own, job).outcome;
        // To be slow is no opinion on the answer.
        if (outcome.verdict == Verdict::accepted || outcome.verdict == Verdict::time_limit ||
            outcome.verdict == Verdict::memory_limit) {
            return;
        }
        lines[i] = fmt::format("{} gets {}: {}", peer.path, name_of(outcome.verdict),
                               gist_of(outcome.message));
    });
    std::erase(lines, "");
    return lines;
}

}  // namespace grader
