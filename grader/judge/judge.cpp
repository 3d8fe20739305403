#include "grader/judge/judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "grader/judge/tokens.h"
#include "grader/judge/verdict.h"
#include "grader/os/text.h"
#include "grader/warm/warm_servers.h"

namespace grader {

namespace {

// A checker may accept other outputs than the answer, but the place still helps.
void mark_difference(Run& run, const TestCase& test, std::string_view answer,
                     std::string_view output) {
    if (run.outcome.verdict != Verdict::wrong_answer) return;
    Comparison comparison;
    try {
        comparison = parse_comparison(test.checker_arguments);
    } catch (const std::runtime_error&) {
        comparison = {};  // The flags are a checker's own.
    }
    if (auto difference = first_difference(answer, output, comparison)) {
        run.excerpts.difference = std::make_shared<Difference>(std::move(*difference));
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

Judge::Judge(Toolbox& toolbox, Build build)
    : problem_(toolbox.problem),
      outputs_(toolbox.build_checker()),
      build_(std::move(build)),
      output_bytes_kept_(toolbox.keeps_outputs ? mib : excerpt_bytes) {
    outputs_.hide_from(build_.program->command);
    toolbox.require_hidden_cases(build_.program->command);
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

Run Judge::run(const TestCase& test, Job& job, std::optional<double> cpu_seconds) const {
    const Limits limits = limits_with(cpu_seconds);
    const std::optional<Execution> execution = run_warm(test, limits.cpu_seconds, job);
    if (!execution) return run_cold(test, load_case(test), job.runner, cpu_seconds);
    return run_of(test, *execution, limits, [&](std::string_view output) {
        return outputs_.judge(test, output, job.runner);
    });
}

std::optional<Run> Judge::pass_warm(const TestCase& test, const LoadedCase& loaded,
                                    Job& job) const {
    const std::optional<Execution> execution = run_warm(test, cpu_limit(), job);
    if (!execution) return std::nullopt;
    Run run = run_of(test, *execution, build_.program->limits, [&](std::string_view output) {
        return outputs_.judge(test, loaded, output, job.runner);
    });
    return run.failed() ? std::nullopt : std::optional(std::move(run));
}

Run Judge::run_cold(const TestCase& test, const LoadedCase& loaded, Runner& runner,
                    std::optional<double> cpu_seconds) const {
    const Limits limits = limits_with(cpu_seconds);
    CheckerReply reply;
    if (!problem_.type.is_dialogue()) return run_pass(test, loaded, limits, {}, runner, reply);

    const TemporaryFolder feedback;
    Run run = run_pass(test, loaded, limits, feedback.path(), runner, reply);
    for (int pass = 2; reply.next_input && !run.failed(); ++pass) {
        if (pass > problem_.checkers.most_passes) {
            return {test.name,
                    {Verdict::judge_error,
                     fmt::format("the checker failed: it asks for more than {} passes", pass - 1)}};
        }
        TestCase next = test;
        next.input = {.bytes = std::move(*reply.next_input), .as_is = true};
        const Usage earlier = run.usage;
        run = run_pass(next, load_case(next), limits, feedback.path(), runner, reply);
        run.usage.cpu_ms = std::max(run.usage.cpu_ms, earlier.cpu_ms);
        run.usage.memory_kib = std::max(run.usage.memory_kib, earlier.memory_kib);
        if (run.failed()) run.outcome.message.insert(0, fmt::format("pass {}: ", pass));
    }
    return run;
}

Run Judge::run_that_printed_answer(const TestCase& test, const Usage& usage, Runner& runner) const {
    Run run = run_of(test, {usage, load(test.answer)}, build_.program->limits,
                     [&](std::string_view output) { return outputs_.judge(test, output, runner); });
    run.excerpts = {};
    return run;
}

Run Judge::run_pass(const TestCase& test, const LoadedCase& loaded, const Limits& limits,
                    const fs::path& feedback, Runner& runner, CheckerReply& reply) const {
    Command command = build_.program->command;
    command.arguments.insert(command.arguments.end(), test.arguments.begin(), test.arguments.end());
    // Each pass gets a fresh folder, so that none can leave a note for the next.
    std::optional<TemporaryFolder> folder;
    if (!test.files.empty() || problem_.allows_file_writing) {
        start_among(command, folder.emplace().path(), test.files,
                    {problem_.input_file, problem_.output_file});
    }
    if (problem_.allows_file_writing) command.writable = {folder->path()};
    if (problem_.type.interactive) {
        return run_dialogue({command, limits}, test, loaded, feedback, runner, reply);
    }

    const Execution execution =
        folder ? run_among_files(problem_, command, test, loaded, limits, runner)
               : runner.run(command, loaded.input, limits);
    Run run = run_of(test, execution, limits, [&](std::string_view output) {
        return reply = outputs_.judge(test, loaded, output, runner, feedback);
    });
    run.printed_answer = execution.output == loaded.answer;
    if (!problem_.type.multi_pass) mark_difference(run, test, loaded.answer, execution.output);
    return run;
}

// The interactor decides if it failed, or if it rejected what the solution printed. What the
// solution does after that may be only the result of losing its partner.
Run Judge::run_dialogue(const Speaker& solution, const TestCase& test, const LoadedCase& loaded,
                        const fs::path& feedback, Runner& runner, CheckerReply& reply) const {
    Dialogue dialogue;
    std::tie(dialogue, reply) = outputs_.interact(solution, test, loaded, runner, feedback);
    Usage& usage = dialogue.solution.usage;
    const Verdict said = reply.outcome.verdict;
    if ((said == Verdict::judge_error && !dialogue.interactor_was_cut_short) ||
        (said != Verdict::accepted && dialogue.interactor_decided_alone)) {
        usage = {.cpu_ms = usage.cpu_ms, .wall_ms = usage.wall_ms, .memory_kib = usage.memory_kib};
    }
    Run run =
        run_of(test, dialogue.solution, solution.limits, [&](std::string_view) { return reply; });
    run.excerpts.output = dialogue.ending;
    if (usage.exceeded == Exceeded::wall_time && !dialogue.stall.empty()) {
        run.outcome.message = dialogue.stall;
    }
    const std::vector<std::string_view> lines = lines_of(dialogue.ending);
    for (std::size_t i = lines.size() - std::min<std::size_t>(lines.size(), 6);
         run.failed() && i < lines.size(); ++i) {
        run.outcome.message +=
            fmt::format("\n{} {}", lines[i][0] == '<' ? "interactor:" : "solution:  ",
                        printable(start_of(lines[i].substr(1), 100)));
    }
    return run;
}

Limits Judge::limits_with(std::optional<double> cpu_seconds) const {
    Limits limits = build_.program->limits;
    if (cpu_seconds) limits.cpu_seconds = *cpu_seconds;
    return limits;
}

Run Judge::run_of(const TestCase& test, const Execution& execution, const Limits& limits,
                  const std::function<CheckerReply(std::string_view)>& check) const {
    Run run{.name = test.name,
            .usage = execution.usage,
            .excerpts = {.output = start_of(execution.output, output_bytes_kept_)}};
    const auto ask_checker = [&](std::string_view output) {
        CheckerReply reply = check(output);
        run.judge_message = std::move(reply.judge_message);
        return reply.outcome;
    };
    run.outcome = outcome_of(build_, execution, ask_checker, limits);
    if (const auto score = run.outcome.score; score && test.score_to_reach) {
        const double lack =
            (*test.score_to_reach - *score) * (problem_.lower_score_is_better ? -1 : 1);
        if (!is_within(lack, -HUGE_VAL, 0)) {
            run.outcome = {Verdict::wrong_answer,
                           fmt::format("it scores {}, and the reference {}", shown_score(*score),
                                       shown_score(*test.score_to_reach))};
        }
    }
    if (run.failed()) {
        const Program& program = *build_.program;
        run.stopped_by_sanitizer =
            !execution.succeeded() && sanitizer_finding(program, execution.errors);
        const std::string errors = program.in_authors_terms(execution.errors);
        run.excerpts.errors = end_of(errors, excerpt_bytes);
        if (const std::string_view cause = cause_in(errors);
            !contains(run.excerpts.errors, cause)) {
            run.excerpts.errors.insert(0, start_of(cause, 200) + '\n');
        }
    }
    return run;
}

Run for_report(const LoadedCase& loaded, Run run) {
    if (run.failed()) {
        run.excerpts.input = loaded.input_excerpt;
        run.excerpts.expected = start_of(loaded.answer, excerpt_bytes);
    } else {
        // Assigning an empty one would keep the memory.
        const Excerpts dropped = std::move(run.excerpts);
    }
    return run;
}

}  // namespace grader
