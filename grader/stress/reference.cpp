#include "grader/stress/reference.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "grader/judge/judge.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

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

Reference::Reference(Toolbox& toolbox, const fs::path& named, const std::vector<fs::path>& accepted,
                     const std::vector<fs::path>& suspects)
    : toolbox_(toolbox), accepted_(accepted), is_named_(!named.empty()) {
    std::vector<fs::path> paths = is_named_ ? std::vector{named} : accepted;
    const auto is_trusted = [&](const fs::path& path) {
        return std::ranges::none_of(
            suspects, [&](const fs::path& suspect) { return is_same_or_copy(path, suspect); });
    };
    std::stable_partition(paths.begin(), paths.end(), is_trusted);
    for (std::size_t i = 0; i < paths.size() && !exists(); ++i) {
        try {
            program_ = &toolbox.build_tool(Role::reference, paths[i]);
            is_suspect_ = !is_trusted(paths[i]);
        } catch (const std::runtime_error&) {
            if (is_named_) throw;
        }
    }
}

bool Reference::gives_scores(const TestCase& like) const {
    return like.score.need > ScoreRule::Need::forbidden &&
           !toolbox_.problem.checkers.programs.empty();
}

std::optional<std::string> Reference::run_for_answer(StressCase& test, Job& job, bool may_be_empty,
                                                     std::optional<double> seconds) const {
    static const TestCase plain;
    const TestCase& like = test.like != nullptr ? *test.like : plain;
    const Tool& tool = program_->tool();
    Outcome outcome;
    if (toolbox_.problem.type.is_dialogue()) {
        // No program writes the answer of a dialogue. That of the case which this one is like will
        // do, if the reference passes with it.
        test.answer = load(like.answer);
        const TestCase own = test.as_test();
        outcome =
            Judge(toolbox_, tool.build).run_cold(own, load_case(own), job.runner, seconds).outcome;
    } else {
        const ToolCall call{
            .arguments = like.arguments, .most_seconds = seconds, .files = like.files};
        std::optional<Execution> run = toolbox_.problem.allows_file_writing
                                           ? std::nullopt
                                           : program_->run_warm(call, test.input, job);
        if (!run || (!run->succeeded() && run->usage.exceeded != Exceeded::cpu_time)) {
            run = toolbox_.run_reference(tool, call, test.input);
        }
        if (auto fault = fault_of_run(tool, *run, may_be_empty)) return fault;
        test.answer = std::move(run->output);
        if (gives_scores(like)) {
            outcome =
                toolbox_.build_checker().judge(test.as_test(), test.answer, job.runner).outcome;
        }
    }
    test.score = outcome.score;
    return outcome.verdict == Verdict::accepted ? std::nullopt : std::optional(outcome.message);
}

void Reference::run_for_score(StressCase& test, Job& job) const {
    if (exists() && gives_scores(*test.like)) {
        test.score =
            Judge(toolbox_, program_->tool().build).run_cold(test.as_test(), job).outcome.score;
    }
}

// Each read from a packet pipe gives one packet, so no buffer takes more than was asked for.
std::optional<std::size_t> Reference::run_for_unread(const std::string& input, Job& job) const {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_DIRECT | O_NONBLOCK | O_CLOEXEC), "pipe2");
    const Fd reader(ends[0]);
    {
        const Fd writer(ends[1]);
        ::fcntl(writer.get(), F_SETPIPE_SZ, mib);
        const std::string text = input + "1\n1\n1\n1\n";
        for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
            end =
                std::min(text.find_first_not_of(" \n", text.find_first_of(" \n", at)), text.size());
            if (::write(writer.get(), text.data() + at, end - at) < 0) return std::nullopt;
        }
    }
    const Input packets(Fd(checked(::fcntl(reader.get(), F_DUPFD_CLOEXEC, 0), "dup")));
    if (!program_->tool()
             .run({.most_seconds = toolbox_.problem.limits.cpu_seconds / 4}, packets, job.runner)
             .succeeded()) {
        return std::nullopt;
    }
    std::size_t unread = 0;
    for (std::array<char, PIPE_BUF> packet{};
         ::read(reader.get(), packet.data(), packet.size()) > 0;) {
        ++unread;
    }
    return unread;
}

std::optional<std::string> Reference::run_to_confirm(const StressCase& test, Job& job) const {
    // One that the user names may print its answer where a solution must write a file.
    if (!exists() || (is_named_ && !toolbox_.problem.output_file.empty())) return std::nullopt;
    const Run run = Judge(toolbox_, program_->tool().build).run_cold(test.as_test(), job);
    if (!run.failed()) return std::nullopt;
    return fmt::format("the reference {} fails this input itself: {}", path().native(),
                       run.outcome.message);
}

void Reference::require_pass(const TestCase& test, Job& job) const {
    // A suspect's failure is a result.
    if (!exists() || is_suspect_ || (is_named_ && !toolbox_.problem.output_file.empty())) return;
    const Outcome outcome = Judge(toolbox_, program_->tool().build).run_cold(test, job).outcome;
    if (outcome.verdict != Verdict::wrong_answer && outcome.verdict != Verdict::run_time_error) {
        return;
    }
    throw std::runtime_error(fmt::format(
        "the reference {} gets {} on test {}: {}\nMend it or the test, or give --checker if "
        "several answers are right.",
        path().native(), name_of(outcome.verdict), test.name, gist_of(outcome.message)));
}

std::vector<std::string> Reference::run_peers(const StressCase& test,
                                              const fs::path& suspect) const {
    std::vector<std::string> lines(accepted_.size());
    toolbox_.pool.for_each(lines.size(), [&](std::size_t i, Job& job) {
        Result peer{accepted_[i]};
        if (is_same_file(peer.path, suspect) || is_same_file(peer.path, path())) return;
        Toolbox& toolbox = toolbox_.for_solution(peer.path);
        const Build build = toolbox.build_solution(peer);
        if (!build.program) return;
        TestCase own = test.as_test();
        own.score_to_reach.reset();
        const Outcome outcome = Judge(toolbox, build).run_cold(own, job).outcome;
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
