#include "grader/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "grader/judge/sanitizer.h"
#include "grader/judge/standing.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/run/landlock.h"
#include "grader/warm/warm_servers.h"

namespace grader {

namespace {

// A checker may accept other outputs than the answer, but the place still helps.
void mark_difference(Trial& trial, const TestCase& test, std::string_view answer,
                     std::string_view output) {
    if (trial.ruling.verdict != Verdict::wrong_answer) return;
    Comparison comparison;
    try {
        comparison = parse_comparison(test.checker_arguments);
    } catch (const std::runtime_error&) {
        comparison = {};  // The flags are a checker's own.
    }
    if (auto difference = first_difference(answer, output, comparison)) {
        trial.difference = std::make_shared<Difference>(std::move(*difference));
    }
}

std::int64_t bytes_below(const fs::path& folder) {
    std::int64_t bytes = 0;
    for (const auto& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
        if (!entry.is_symlink() && entry.is_regular_file()) bytes += entry.file_size();
    }
    return bytes;
}

// Runs a solution in a folder of its own, and takes its output from there if the problem says so.
Execution run_among_files(const Problem& problem, const Command& command, const TestCase& test,
                          const LoadedCase& loaded, const Limits& limits, Runner& runner) {
    const fs::path& folder = command.directory;
    if (!problem.input_file.empty()) write_file(folder / problem.input_file, load(test.input));
    const std::int64_t given = bytes_below(folder);
    Execution run = runner.run(command, loaded.input, limits);
    if (bytes_below(folder) - given + std::ssize(run.output) > limits.output_bytes) {
        run.usage.exceeded = Exceeded::output;
    }
    if (!problem.output_file.empty()) {
        run.output = bytes_left_in(folder / problem.output_file, limits.output_bytes).value_or("");
    }
    return run;
}

}  // namespace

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
    for (const fs::path& folder : problem.data_folders) {
        if (!may_read(build_.program->command, folder)) continue;
        throw std::runtime_error(folder.native() +
                                 ": solutions can read this folder, since programs or libraries "
                                 "are kept there; move the tests elsewhere");
    }
}

std::optional<Execution> Judge::run_warm(const TestCase& test, double cpu_seconds,
                                         const Job& job) const {
    // A server has one command line and one folder, and gives a case all of its input at once.
    if (warm_ == nullptr || !test.arguments.empty() || !test.files.empty() ||
        problem_.type.is_dialogue() || problem_.allows_file_writing) {
        return std::nullopt;
    }
    return warm_->run(load(test.input), cpu_seconds, job.number);
}

Trial Judge::run(const TestCase& test, Job& job, std::optional<double> cpu_seconds) const {
    const Limits limits = limits_with(cpu_seconds);
    const std::optional<Execution> run = run_warm(test, limits.cpu_seconds, job);
    if (!run) return run_cold(test, load_case(test), job.runner, cpu_seconds);
    return trial_of(test, *run, limits, [&](std::string_view output) {
        return outputs_.judge(test, output, job.runner);
    });
}

std::optional<Trial> Judge::pass_warm(const TestCase& test, const LoadedCase& loaded,
                                      Job& job) const {
    const std::optional<Execution> run = run_warm(test, cpu_limit(), job);
    if (!run) return std::nullopt;
    Trial trial = trial_of(test, *run, build_.program->limits, [&](std::string_view output) {
        return outputs_.judge(test, loaded, output, job.runner);
    });
    return trial.failed() ? std::nullopt : std::optional(std::move(trial));
}

Trial Judge::run_cold(const TestCase& test, const LoadedCase& loaded, Runner& runner,
                      std::optional<double> cpu_seconds) const {
    const Limits limits = limits_with(cpu_seconds);
    if (!problem_.type.is_dialogue()) {
        return run_pass(test, loaded, limits, {}, runner);
    }

    const TemporaryFolder feedback;
    Trial trial = run_pass(test, loaded, limits, feedback.path(), runner);
    for (int pass = 2; trial.next_input && !trial.failed(); ++pass) {
        if (pass > problem_.checkers.most_passes) {
            return {{Verdict::judge_error,
                     fmt::format("the checker failed: it asks for more than {} passes", pass - 1)}};
        }
        TestCase next = test;
        next.input = {.bytes = std::move(*trial.next_input), .as_is = true};
        const Usage earlier = trial.usage;
        trial = run_pass(next, load_case(next), limits, feedback.path(), runner);
        trial.usage.cpu_ms = std::max(trial.usage.cpu_ms, earlier.cpu_ms);
        trial.usage.memory_kib = std::max(trial.usage.memory_kib, earlier.memory_kib);
        if (trial.failed()) trial.ruling.message.insert(0, fmt::format("pass {}: ", pass));
    }
    return trial;
}

Trial Judge::run_pass(const TestCase& test, const LoadedCase& loaded, const Limits& limits,
                      const fs::path& feedback, Runner& runner) const {
    Command command = build_.program->command;
    command.arguments.insert(command.arguments.end(), test.arguments.begin(), test.arguments.end());
    // A fresh one for each pass, so that no pass can leave a note for the next.
    std::optional<TemporaryFolder> folder;
    if (!test.files.empty() || problem_.allows_file_writing) {
        start_among(command, folder.emplace().path(), test.files,
                    {problem_.input_file, problem_.output_file});
    }
    if (problem_.allows_file_writing) command.writable = {folder->path()};
    if (problem_.type.interactive) {
        return run_dialogue({command, limits}, test, loaded, feedback, runner);
    }

    const Execution run = folder ? run_among_files(problem_, command, test, loaded, limits, runner)
                                 : runner.run(command, loaded.input, limits);
    Trial trial = trial_of(test, run, limits, [&](std::string_view output) {
        return outputs_.judge(test, loaded, output, runner, feedback);
    });
    if (!problem_.type.multi_pass) mark_difference(trial, test, loaded.answer, run.output);
    return trial;
}

// The interactor decides if it failed, or if it rejected what the solution printed. What the
// solution does after that may be only the result of losing its partner.
Trial Judge::run_dialogue(const Speaker& solution, const TestCase& test, const LoadedCase& loaded,
                          const fs::path& feedback, Runner& runner) const {
    std::pair<Dialogue, Judgement> played =
        outputs_.interact(solution, test, loaded, runner, feedback);
    Execution& run = played.first.solution;
    const Verdict said = played.second.ruling.verdict;
    if ((said == Verdict::judge_error && !played.first.interactor_was_cut_short) ||
        (said != Verdict::accepted && played.first.interactor_decided_alone)) {
        run.usage = {.cpu_ms = run.usage.cpu_ms,
                     .wall_ms = run.usage.wall_ms,
                     .memory_kib = run.usage.memory_kib};
    }
    Trial trial =
        trial_of(test, run, solution.limits, [&](std::string_view) { return played.second; });
    trial.output = played.first.ending;
    if (run.usage.exceeded == Exceeded::wall_time && !played.first.stall.empty()) {
        trial.ruling.message = played.first.stall;
    }
    const std::vector<std::string_view> lines = lines_of(trial.output);
    for (std::size_t i = lines.size() - std::min<std::size_t>(lines.size(), 6);
         trial.failed() && i < lines.size(); ++i) {
        trial.ruling.message +=
            fmt::format("\n{} {}", lines[i][0] == '<' ? "interactor:" : "solution:  ",
                        printable(start_of(lines[i].substr(1), 100)));
    }
    return trial;
}

Limits Judge::limits_with(std::optional<double> cpu_seconds) const {
    Limits limits = build_.program->limits;
    if (cpu_seconds) limits.cpu_seconds = *cpu_seconds;
    return limits;
}

Trial Judge::trial_of(const TestCase& test, const Execution& execution, const Limits& limits,
                      const std::function<Judgement(std::string_view)>& check) const {
    Trial trial{.usage = execution.usage, .output = start_of(execution.output, excerpt_bytes)};
    const auto ask_checker = [&](std::string_view output) {
        Judgement judgement = check(output);
        trial.judge_message = std::move(judgement.judge_message);
        trial.next_input = std::move(judgement.next_input);
        return judgement.ruling;
    };
    trial.ruling = rule_on(build_, execution, ask_checker, limits);
    if (const auto score = trial.ruling.score; score && test.score_to_reach) {
        const double lack =
            (*test.score_to_reach - *score) * (problem_.lower_score_is_better ? -1 : 1);
        if (!is_within(lack, -HUGE_VAL, 0)) {
            trial.ruling = {Verdict::wrong_answer,
                            fmt::format("it scores {}, and the reference {}", shown_score(*score),
                                        shown_score(*test.score_to_reach))};
        }
    }
    if (trial.failed()) {
        const Program& program = *build_.program;
        trial.stopped_by_sanitizer =
            !execution.succeeded() && sanitizer_finding(program, execution.errors);
        const std::string errors = program.in_authors_terms(execution.errors);
        trial.errors = end_of(errors, excerpt_bytes);
        if (const std::string_view cause = cause_in(errors); !contains(trial.errors, cause)) {
            trial.errors.insert(0, start_of(cause, 200) + '\n');
        }
    }
    return trial;
}

CaseResult case_result(const TestCase& test, const LoadedCase& loaded, Trial trial) {
    CaseResult result{test.name, std::move(trial.ruling), trial.usage, std::nullopt,
                      std::move(trial.judge_message)};
    if (result.failed()) {
        result.excerpts = {loaded.input_excerpt, start_of(loaded.answer, excerpt_bytes),
                           std::move(trial.output), std::move(trial.errors),
                           std::move(trial.difference)};
    }
    return result;
}

}  // namespace grader
