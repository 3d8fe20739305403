#include "grader/judge/verdict.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <vector>

#include "grader/os/text.h"
#include "grader/run/inherited.h"

namespace grader {
namespace {

std::string describe_signal(int signal) {
    const char* name = sigabbrev_np(signal);
    if (name == nullptr) return fmt::format("killed by signal {}", signal);
    const char* meaning =
        signal == SIGFPE ? "Arithmetic error, such as a division by zero" : sigdescr_np(signal);
    return fmt::format("killed by SIG{} ({})", name, meaning);
}

// The last lines of stderr, each after a line break. Java and Node print the cause above a long
// stack trace, so only the innermost of the solution's own frames are kept. Lines that only
// underline another are left out.
std::string last_words(std::string_view errors) {
    constexpr std::size_t most_lines = 6;
    constexpr int most_frames = 2;
    std::vector<std::string_view> kept;
    int frames = 0;
    for (std::string_view line : lines_of(errors)) {
        if (line.find_first_not_of(" \t^~") == std::string_view::npos) continue;
        if (line.starts_with("\tat ") || line.starts_with("    at ")) {
            const bool in_library = contains(line, "java.base/") || contains(line, "node:");
            if (in_library || ++frames > most_frames) continue;
        } else {
            frames = 0;
        }
        kept.push_back(line);
    }

    kept.erase(kept.begin(), kept.end() - std::min<std::ptrdiff_t>(std::ssize(kept), most_lines));
    if (const std::string_view cause = cause_in(errors);
        !cause.empty() && std::ranges::count(kept, cause) == 0) {
        kept.insert(kept.begin(), cause);
    }
    std::string text;
    for (const std::string_view line : kept) {
        const bool tabbed = line.starts_with('\t');
        text += tabbed ? "\n    " : "\n";
        text += printable(start_of(line.substr(tabbed ? 1 : 0), 200));
    }
    return text;
}

// What we compiled, or an interpreter that we chose, must start: if not, the fault is ours.
Outcome outcome_of_failed_start(const Build& build, int error) {
    if (build.is_prebuilt()) {
        if (error == ENOEXEC || error == ELIBBAD) {
            return {Verdict::run_time_error, "cannot start: damaged, or built for another machine"};
        }
        if (error == ENOENT || error == ENOTDIR) {
            return {Verdict::run_time_error, "cannot start: the loader that it names is missing"};
        }
    }
    return {Verdict::judge_error,
            fmt::format("cannot start {}: {}", printable(build.program->command.arguments.front()),
                        std::generic_category().message(error))};
}

Outcome outcome_of_crash(const Program& program, const Execution& execution) {
    const std::string words = last_words(program.in_authors_terms(execution.errors));
    if (program.ran_out_of_memory(execution.errors)) {
        return {Verdict::memory_limit, "ran out of memory" + words};
    }
    const Usage& usage = execution.usage;
    const std::string ending = usage.signal != 0 ? describe_signal(usage.signal)
                                                 : fmt::format("exit code {}", usage.exit_code);
    return {Verdict::run_time_error, ending + words};
}

}  // namespace

std::string_view cause_in(std::string_view errors) {
    // Java and Ruby name the error within a line, and most others at its start.
    static const RE2 names_error(
        R"(^(?:[\w.$]*(?:Error|Exception)\b|Exception in thread |Caused by: |panic: |fatal error: |thread '.*' panicked|  what\(\): |.*: Assertion .* failed|.*\(\w+Error\)$))",
        RE2::Latin1);
    const std::vector<std::string_view> lines = lines_of(errors);
    const auto last = std::find_if(lines.rbegin(), lines.rend(), [](std::string_view line) {
        return RE2::PartialMatch({line.data(), line.size()}, names_error);
    });
    return last != lines.rend() ? *last : std::string_view();
}

Outcome outcome_of(const Build& build, const Execution& execution, const OutputCheck& check,
                   const std::optional<Limits>& run_limits) {
    const Usage& usage = execution.usage;
    if (!execution.succeeded() && !build.program->is_intact()) {
        return {Verdict::judge_error,
                fmt::format("not judged: its files were removed from {} in the middle of the work",
                            printable(build.program->folder.parent_path().native()))};
    }
    if (usage.exec_error != 0) return outcome_of_failed_start(build, usage.exec_error);

    const Limits limits = run_limits.value_or(build.program->limits);
    if (std::string limit = inherited_limit_behind(execution, limits); !limit.empty()) {
        return {Verdict::judge_error, std::move(limit)};
    }

    // Before the limits, since writing the report may itself have crossed one.
    if (!execution.succeeded()) {
        if (auto finding = sanitizer_finding(*build.program, execution.errors)) {
            const bool no_memory = build.program->ran_out_of_memory(execution.errors);
            return {no_memory ? Verdict::memory_limit : Verdict::run_time_error,
                    std::move(*finding)};
        }
    }

    const auto in_mib = [](std::int64_t bytes) { return static_cast<double>(bytes) / mib; };
    switch (usage.exceeded) {
        case Exceeded::output:
            return {Verdict::output_limit,
                    fmt::format("printed more than {:g} MiB{}", in_mib(limits.output_bytes),
                                limits.counts_errors ? ", stderr included" : "")};
        case Exceeded::memory:
            return {Verdict::memory_limit,
                    fmt::format("used more than {:g} MiB of memory", in_mib(limits.memory_bytes))};
        case Exceeded::cpu_time:
            return {Verdict::time_limit,
                    fmt::format("used more than {:g} s of CPU time", limits.cpu_seconds)};
        case Exceeded::wall_time:
            return {Verdict::time_limit,
                    fmt::format("still asleep or waiting after {:g} s of wall time",
                                limits.wall_seconds())};
        case Exceeded::processes:
            return {Verdict::run_time_error,
                    fmt::format("started more than {} processes or {} threads, or let processes "
                                "end unawaited, which hides their time",
                                max_processes, max_threads)};
        case Exceeded::nothing:
            break;
    }
    return execution.succeeded() ? check(execution.output)
                                 : outcome_of_crash(*build.program, execution);
}

}  // namespace grader
