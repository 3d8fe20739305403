#include "grader/judge/output_judge.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/protocols.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The case's own file where loading changed nothing, since it may be large. Otherwise `copy`.
fs::path file_of(const TestData& data, std::size_t loaded_size, const fs::path& copy) {
    if (!data.file.empty() && fs::file_size(data.file) == loaded_size) {
        return fs::absolute(data.file);
    }
    // A checker may have left a link under that name in an earlier pass.
    fs::remove_all(copy);
    write_file(copy, load(data));
    return copy;
}

// How a checker or an interactor is called. By testlib's protocol, the output is in case.out.
ToolCall call_for(CheckerProtocol protocol, const TestCase& test, const LoadedCase& loaded,
                  const fs::path& folder) {
    const fs::path input = file_of(test.input, loaded.input_size, folder / "case.in");
    const fs::path answer = file_of(test.answer, loaded.answer.size(), folder / "case.ans");
    ToolCall call{.arguments = {input, folder / "case.out", answer},
                  .readable = {input, answer},
                  .scratch = folder};
    if (protocol == CheckerProtocol::kattis) {
        call.arguments = test.checker_arguments;
        call.arguments.insert(call.arguments.begin(), {input, answer, folder / ""});
    }
    return call;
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

OutputJudge::OutputJudge(const Checkers& checkers)
    : protocol_(checkers.protocol), has_passes_(checkers.most_passes > 1) {
    if (checkers.programs.empty() && checkers.grader.empty()) return;
    Compiler compiler({.languages = checkers.languages});
    Runner runner;
    const auto build = [&](const char* role, const fs::path& path) {
        return build_tool(role, path, checkers.limits, checkers.rules, compiler, runner);
    };
    for (const fs::path& path : checkers.programs) {
        if (checkers.interactive && !interactor_) {
            interactor_ = build("interactor", path);
        } else {
            checkers_.push_back(build("checker", path));
        }
    }
    if (!checkers.grader.empty()) grader_ = build("grader", checkers.grader);
}

Judgement OutputJudge::judge(const TestCase& test, std::string_view output, Runner& runner) const {
    if (checkers_.empty()) return by_tokens(test, load(test.answer), output);
    return judge(test, load_case(test), output, runner);
}

Judgement OutputJudge::judge(const TestCase& test, const LoadedCase& loaded,
                             std::string_view output, Runner& runner,
                             const fs::path& feedback) const {
    if (checkers_.empty()) return by_tokens(test, loaded.answer, output);
    Judgement all;
    for (const Tool& checker : checkers_) {
        std::optional<TemporaryFolder> own;
        const ToolCall call =
            call_for(protocol_, test, loaded, feedback.empty() ? own.emplace().path() : feedback);
        const std::string earlier = std::move(all.judge_message);
        const std::optional<double> score = all.ruling.score;
        if (protocol_ == CheckerProtocol::testlib) {
            write_file(call.scratch / "case.out", output);
            all = by_testlib_rules(checker.build, checker.run(call, Input(), runner), test.score);
        } else {
            all = by_kattis_rules(checker.build, checker.run(call, Input(output), runner),
                                  test.score, has_passes_, call.scratch);
        }
        all.judge_message = (earlier + all.judge_message).substr(0, max_judge_message_bytes);
        if (all.ruling.verdict != Verdict::accepted) break;
        if (!all.ruling.score) all.ruling.score = score;
    }
    return all;
}

std::pair<Dialogue, Judgement> OutputJudge::interact(const Speaker& solution, const TestCase& test,
                                                     const LoadedCase& loaded, Runner& runner,
                                                     const fs::path& feedback) const {
    const Build& build = interactor_.value().build;
    const bool is_kattis = protocol_ == CheckerProtocol::kattis;
    const Command command = interactor_->command_for(call_for(protocol_, test, loaded, feedback));
    const Dialogue dialogue =
        converse(solution, {command, build.program->limits}, is_kattis ? kattis_accepted : 0);
    if (is_kattis) {
        return {dialogue,
                by_kattis_rules(build, dialogue.interactor, test.score, has_passes_, feedback)};
    }

    const Judgement own = by_testlib_rules(build, dialogue.interactor, test.score);
    if (own.ruling.verdict != Verdict::accepted || own.ruling.score || checkers_.empty() ||
        !dialogue.solution.succeeded()) {
        return {dialogue, own};
    }
    const fs::path written = feedback / "case.out";
    const bool has_written = fs::is_regular_file(fs::symlink_status(written));
    return {dialogue, judge(test, loaded,
                            has_written ? read_file(written, max_test_file_bytes) : "", runner)};
}

Ruling OutputJudge::grade(const std::vector<Ruling>& parts, const Words& flags,
                          Runner& runner) const {
    std::string lines;
    for (const Ruling& part : parts) {
        lines += fmt::format("{} {}\n", name_of(as_the_formats_count(part.verdict)), *part.score);
    }
    return by_graders_rules(grader_.value().build, grader_->run({flags}, Input(lines), runner));
}

void OutputJudge::hide_from(Command& solution) const {
    std::vector<Tool> tools = checkers_;
    if (interactor_) tools.push_back(*interactor_);
    for (const Tool& checker : tools) {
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
