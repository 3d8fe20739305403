#include "grader/judge/output_judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr int kattis_accepted = 42;
constexpr int kattis_wrong_answer = 43;

// What one run of a checker is about.
struct Question {
    const TestCase& test;
    const LoadedCase& loaded;
    std::string_view output;
};

// The start of a checker's message, as printable lines.
std::string summary_of(std::string_view message) {
    constexpr std::size_t most_lines = 6;
    std::string summary;
    std::size_t lines = 0;
    for (const std::string_view line : lines_of(message)) {
        const std::size_t last = line.find_last_not_of(" \t");
        if (last == std::string_view::npos) continue;
        if (lines > 0) summary += '\n';
        if (lines++ == most_lines) return summary + "...";
        summary += printable(start_of(line.substr(0, last + 1), 200));
    }
    return summary;
}

Ruling rejection(std::string_view message) {
    const std::string summary = summary_of(message);
    return {Verdict::wrong_answer, summary.empty() ? "the checker rejected the output" : summary};
}

Ruling failure(const std::string& cause, std::string_view message = {}) {
    const std::string summary = summary_of(message);
    return {Verdict::judge_error,
            "the checker failed: " + cause + (summary.empty() ? "" : '\n' + summary)};
}

// Whether it ended by itself and within its limits, so that its exit code means something.
bool exited(const Usage& usage) {
    return usage.exceeded == Exceeded::nothing && usage.signal == 0 && usage.exec_error == 0;
}

// In the words that a solution would get for the same ending.
std::string ending_of(const Build& checker, const Execution& run) {
    const auto exit_zero = [](std::string_view) {
        return Ruling{Verdict::judge_error, "exit code 0, where 42 accepts and 43 rejects"};
    };
    return rule_on(checker, run, exit_zero).message;
}

// A link or a pipe is not read, since we would follow it from outside the sandbox.
std::string feedback_in(const fs::path& file) {
    std::error_code error;
    if (!fs::is_regular_file(fs::symlink_status(file, error))) return "";
    return first_bytes(file, max_judge_message_bytes);
}

Judgement by_kattis_rules(const Build& checker, const Execution& run, const fs::path& feedback) {
    const std::string message = feedback_in(feedback / "judgemessage.txt");
    if (exited(run.usage) && run.usage.exit_code == kattis_accepted) return {{}, message};
    if (exited(run.usage) && run.usage.exit_code == kattis_wrong_answer) {
        std::string reason = message;
        if (reason.empty()) reason = feedback_in(feedback / "teammessage.txt");
        return {rejection(reason.empty() ? run.errors : reason), message};
    }
    const std::string words = feedback_in(feedback / "judgeerror.txt") + '\n' + message;
    return {failure(ending_of(checker, run), words), message};
}

// Python, Java, Node, C# and Ruby exit with 1 on an uncaught exception, and Go and the shell with 2
// on a fault of their own, which testlib's rules would read as WA.
bool shows_uncaught_exception(const Program& checker, std::string_view errors) {
    return checker.ran_out_of_memory(errors) ||
           std::ranges::any_of(lines_of(errors), [](std::string_view line) {
               return line.starts_with("Traceback (most recent call last):") ||
                      line.starts_with("Exception in thread \"") || line.starts_with("Node.js v") ||
                      line.starts_with("Unhandled Exception:") ||
                      (line.starts_with("goroutine ") && line.ends_with("]:")) ||
                      (contains(line, ".rb:") && line.ends_with("Error)")) ||
                      contains_any(line, {": Syntax error: ", ": syntax error near "});
           });
}

Ruling by_testlib_rules(const Build& checker, const Execution& run) {
    if (exited(run.usage) && !shows_uncaught_exception(*checker.program, run.errors)) {
        // _pc(n) exits with n, which may be any of the codes below.
        if (run.errors.starts_with("partially correct (")) return rejection(run.errors);
        switch (run.usage.exit_code) {
            case 1:  // Wrong answer.
            case 2:  // Wrong format.
            case 4:  // Extra output.
            case 8:  // Output that ends too soon.
                return rejection(run.errors);
            case 3:
                return failure("exit code 3, a fault in the test or the checker", run.errors);
            case 7:
                return failure("exit code 7, partial points, which cannot be judged", run.errors);
            default:
                break;
        }
    }
    return run.succeeded() ? Ruling{} : failure(ending_of(checker, run));
}

// The case's own file where loading changed nothing, since it may be large. Otherwise `copy`.
fs::path file_of(const TestData& data, std::size_t loaded_size, const fs::path& copy) {
    if (!data.file.empty() && fs::file_size(data.file) == loaded_size) {
        return fs::absolute(data.file);
    }
    write_file(copy, load(data));
    return copy;
}

Judgement ask(const Tool& checker, CheckerProtocol protocol, const Question& question,
              Runner& runner) {
    const auto& [test, loaded, output] = question;
    const TemporaryFolder temporary;
    const fs::path& folder = temporary.path();
    const fs::path input = file_of(test.input, loaded.input_size, folder / "case.in");
    const fs::path answer = file_of(test.answer, loaded.answer.size(), folder / "case.ans");

    ToolCall call{.readable = {input, answer}, .scratch = folder};
    if (protocol == CheckerProtocol::testlib) {
        write_file(folder / "case.out", output);
        call.arguments = {input, folder / "case.out", answer};
        const Execution run = checker.run(call, Input(), runner);
        return {by_testlib_rules(checker.build, run), run.errors};
    }
    call.arguments = test.checker_arguments;
    call.arguments.insert(call.arguments.begin(), {input, answer, folder / ""});
    return by_kattis_rules(checker.build, checker.run(call, Input(output), runner), folder);
}

Judgement by_tokens(const TestCase& test, std::string_view answer, std::string_view output) {
    Comparison comparison;
    try {
        comparison = parse_comparison(test.checker_arguments);
    } catch (const std::runtime_error& error) {
        return {{Verdict::judge_error, printable(error.what())}};
    }
    const Ruling ruling = compare_tokens(answer, output, comparison);
    return {ruling, ruling.message};
}

}  // namespace

OutputJudge::OutputJudge(const Checkers& checkers) : protocol_(checkers.protocol) {
    if (checkers.programs.empty()) return;
    Compiler compiler({.languages = checkers.languages});
    Runner runner;
    for (const fs::path& path : checkers.programs) {
        checkers_.push_back(
            build_tool("checker", path, checkers.limits, checkers.rules, compiler, runner));
    }
}

Judgement OutputJudge::judge(const TestCase& test, std::string_view output, Runner& runner) const {
    if (checkers_.empty()) return by_tokens(test, load(test.answer), output);
    return judge(test, load_case(test), output, runner);
}

Judgement OutputJudge::judge(const TestCase& test, const LoadedCase& loaded,
                             std::string_view output, Runner& runner) const {
    if (checkers_.empty()) return by_tokens(test, loaded.answer, output);
    Judgement all;
    for (const Tool& checker : checkers_) {
        Judgement one = ask(checker, protocol_, {test, loaded, output}, runner);
        all.ruling = std::move(one.ruling);
        all.judge_message +=
            one.judge_message.substr(0, max_judge_message_bytes - all.judge_message.size());
        if (all.ruling.verdict != Verdict::accepted) break;
    }
    return all;
}

void OutputJudge::hide_from(Command& solution) const {
    for (const Tool& checker : checkers_) {
        const std::string source = fs::canonical(checker.path);
        const std::string built = checker.build.program->folder;
        std::erase_if(solution.readable, [&](const fs::path& path) {
            std::error_code missing;
            const std::string real = fs::canonical(path, missing);
            return real == source || real.starts_with(source + '/') ||
                   (!built.empty() && real.starts_with(built + '/'));
        });
    }
}

}  // namespace grader
