#include "grader/judge/checker.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/tokens.h"
#include "grader/judge/toolbox.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"
#include "grader/warm/warm_tool.h"

namespace grader {
namespace {

constexpr std::size_t most_remembered_outputs = 20'000;

// The case's own file where loading changed nothing, since it may be large. Otherwise `copy`.
fs::path file_of(const TestData& data, std::size_t loaded_size, const fs::path& copy,
                 bool must_copy) {
    if (!must_copy && !data.file.empty() && fs::file_size(data.file) == loaded_size) {
        return fs::absolute(data.file);
    }
    // A checker may have left a link under that name in an earlier pass.
    fs::remove_all(copy);
    write_file(copy, load(data));
    return copy;
}

// How a checker or an interactor is called. By testlib's protocol, the output is in case.out.
ToolCall call_for(CheckerProtocol protocol, const TestCase& test, const LoadedCase& loaded,
                  const fs::path& folder, bool must_copy = false) {
    const fs::path input = file_of(test.input, loaded.input_size, folder / "case.in", must_copy);
    const fs::path answer =
        file_of(test.answer, loaded.answer.size(), folder / "case.ans", must_copy);
    ToolCall call{.arguments = {input, folder / "case.out", answer},
                  .readable = {input, answer},
                  .scratch = folder,
                  .written = {"case.out", "judgemessage.txt", "judgeerror.txt", "teammessage.txt",
                              "score.txt", "score_multiplier.txt", "nextpass.in"}};
    if (protocol == CheckerProtocol::kattis) {
        call.arguments = test.checker_arguments;
        call.arguments.insert(call.arguments.begin(), {input, answer, folder / ""});
    }
    return call;
}

CheckerReply by_tokens(const TestCase& test, std::string_view answer, std::string_view output) {
    Comparison comparison;
    try {
        comparison = parse_comparison(test.checker_arguments);
    } catch (const std::runtime_error& error) {
        return {{Verdict::judge_error, printable(error.what())}};
    }
    const Outcome outcome = compare_tokens(answer, output, comparison);
    return {outcome, outcome.message};
}

}  // namespace

Checker::Checker(Toolbox& toolbox)
    : protocol_(toolbox.problem.checkers.protocol),
      has_passes_(toolbox.problem.checkers.most_passes > 1) {
    const Checkers& checkers = toolbox.problem.checkers;
    for (const fs::path& path : checkers.programs) {
        if (toolbox.problem.type.interactive && !interactor_) {
            interactor_ = toolbox.build_tool(Role::interactor, path).tool();
        } else {
            checkers_.push_back(std::make_shared<WarmChecker>(
                toolbox.build_tool(Role::checker, path).tool(), toolbox.compiler));
        }
    }
    if (!checkers.grader.empty()) {
        grader_ = toolbox.build_tool(Role::grader, checkers.grader).tool();
    }
}

CheckerReply Checker::judge(const TestCase& test, std::string_view output, Runner& runner) const {
    if (checkers_.empty()) return by_tokens(test, load(test.answer), output);
    return judge(test, load_case(test), output, runner);
}

CheckerReply Checker::judge(const TestCase& test, const LoadedCase& loaded, std::string_view output,
                            Runner& runner, const fs::path& feedback) const {
    if (checkers_.empty()) return by_tokens(test, loaded.answer, output);
    // A case that has no file is a new one, and will not come again.
    const std::string key =
        feedback.empty() && !test.input.file.empty()
            ? hash_of({test.name, test.input.file.native(), loaded.answer, output})
            : "";
    if (const std::scoped_lock lock(mutex_); accepted_.contains(key)) return accepted_.at(key);
    CheckerReply all;
    for (const auto& checker : checkers_) {
        const std::string earlier = std::move(all.judge_message);
        const std::optional<double> score = all.outcome.score;
        all = ask(*checker, test, loaded, output, runner, feedback);
        all.judge_message = (earlier + all.judge_message).substr(0, max_judge_message_bytes);
        if (all.outcome.verdict != Verdict::accepted) break;
        if (!all.outcome.score) all.outcome.score = score;
    }
    const std::scoped_lock lock(mutex_);
    if (!key.empty() && all.outcome.verdict == Verdict::accepted &&
        all.judge_message.size() < kib && accepted_.size() < most_remembered_outputs) {
        accepted_.emplace(key, all);
    }
    return all;
}

CheckerReply Checker::ask(WarmChecker& checker, const TestCase& test, const LoadedCase& loaded,
                          std::string_view output, Runner& runner, const fs::path& feedback) const {
    const Tool& tool = checker.tool();
    const bool is_testlib = protocol_ == CheckerProtocol::testlib;
    const auto prepare = [&](const fs::path& folder, bool must_copy) {
        if (is_testlib) write_file(folder / "case.out", output);
        return call_for(protocol_, test, loaded, folder, must_copy);
    };
    const auto read = [&](const Execution& run, const fs::path& folder) {
        return is_testlib ? by_testlib_rules(tool.build, run, test.score)
                          : by_kattis_rules(tool.build, run, test.score, has_passes_, folder);
    };
    const std::string_view input = is_testlib ? "" : output;
    // Copying a larger case would cost what the warm start saves.
    if (const auto desk = feedback.empty() && loaded.input_size + loaded.answer.size() < mib
                              ? checker.take_desk()
                              : nullptr) {
        const fs::path& folder = desk->folder.path();
        if (const auto run = checker.run_at(*desk, prepare(folder, true), input, runner)) {
            CheckerReply warm = read(*run, folder);
            if (warm.outcome.verdict == Verdict::accepted) return warm;
        }
    }
    std::optional<TemporaryFolder> own;
    const fs::path folder = feedback.empty() ? own.emplace().path() : feedback;
    return read(tool.run(prepare(folder, false), Input(input), runner), folder);
}

std::pair<Dialogue, CheckerReply> Checker::interact(const Speaker& solution, const TestCase& test,
                                                    const LoadedCase& loaded, Runner& runner,
                                                    const fs::path& feedback,
                                                    bool checks_file) const {
    const Build& build = interactor_.value().build;
    const bool is_kattis = protocol_ == CheckerProtocol::kattis;
    const Command command = interactor_->command_for(call_for(protocol_, test, loaded, feedback));
    const Dialogue dialogue =
        converse(solution, {command, build.program->limits},
                 is_kattis ? std::set{kattis_accepted} : std::set{0, testlib_points});
    if (is_kattis) {
        return {dialogue,
                by_kattis_rules(build, dialogue.interactor, test.score, has_passes_, feedback)};
    }

    const CheckerReply own = by_testlib_rules(build, dialogue.interactor, test.score);
    if (own.outcome.verdict != Verdict::accepted || own.outcome.score || checkers_.empty() ||
        !checks_file || !dialogue.solution.succeeded()) {
        return {dialogue, own};
    }
    const auto written = bytes_left_in(feedback / "case.out", max_test_file_bytes);
    return {dialogue, judge(test, loaded, written.value_or(""), runner)};
}

Outcome Checker::grade(const std::vector<Outcome>& parts, const Words& flags,
                       Runner& runner) const {
    std::string lines;
    for (const Outcome& part : parts) {
        lines += fmt::format("{} {}\n", name_of(as_the_formats_count(part.verdict)), *part.score);
    }
    return by_graders_rules(grader_.value().build, grader_->run({flags}, Input(lines), runner));
}

void Checker::hide_from(Command& solution) const {
    std::vector<Tool> tools;
    tools.reserve(checkers_.size() + 1);
    for (const auto& checker : checkers_) tools.push_back(checker->tool());
    if (interactor_) tools.push_back(*interactor_);
    for (const Tool& checker : tools) {
        const fs::path source = fs::canonical(checker.path);
        const fs::path& built = checker.build.program->folder;
        std::erase_if(solution.readable, [&](const fs::path& path) {
            std::error_code missing;
            const fs::path real = fs::canonical(path, missing);
            return is_inside(real, source) ||
                   (!built.empty() && real != built && is_inside(real, built));
        });
    }
}

}  // namespace grader
