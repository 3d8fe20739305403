// Games as pictures and pages, for the reports of grade and stress.
#include <fmt/format.h>

#include "cli/snake/builtin.h"
#include "cli/snake/game_file.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/report/summary.h"
#include "reference/read.h"
#include "reference/replay/picture.h"
#include "reference/simulate.h"

namespace cli::builtin {
namespace {

// Nothing for a file that is too large for Snake, or gone.
std::string small_contents(const grader::TestData& data) {
    std::error_code error;
    if (!data.file.empty() && grader::fs::file_size(data.file, error) > snake::max_input_bytes) {
        return "";
    }
    return grader::load(data);
}

// Another problem's input may happen to be a valid game, so the answer must fit too.
std::optional<std::string> replay_of(const grader::TestCase& test) {
    const std::optional<snake::Game> game = snake::read_game(small_contents(test.input)).game;
    if (!game) return std::nullopt;
    const grader::Outcome outcome = grader::compare_tokens(
        small_contents(test.answer), std::to_string(snake::solve(*game).time));
    if (outcome.verdict != grader::Verdict::accepted) return std::nullopt;
    return snake::replay_data(*game);
}

std::string claimed_in(const grader::Run& failure) {
    if (!failure.failed()) return "null";
    const auto number = number_printed(failure.outcome.verdict, failure.excerpts.output);
    return number ? std::to_string(*number) : "null";
}

std::string outcome_of(const grader::StressResult& result) {
    const grader::Outcome& outcome = result.outcome;
    if (outcome.verdict != grader::Verdict::accepted) {
        return fmt::format("{}: {}", name_of(outcome.verdict), outcome.message);
    }
    return fmt::format("AC: no failure in {}{}", grader::counted(result.cases_tried, "case"),
                       result.caveat.empty() ? "" : ", but " + result.caveat);
}

}  // namespace

grader::Widget widget_for(const std::vector<grader::TestCase>& cases) {
    const auto data = [&cases](std::size_t index) { return replay_of(cases[index]); };
    return {snake::replay_widget(), "mountReplay", data, claimed_in};
}

std::string picture_of(const grader::StressResult& result, const grader::Palette& palette,
                       std::size_t width) {
    using grader::Verdict;
    if (!result.counterexample) return "";
    const grader::Counterexample& found = *result.counterexample;
    const Verdict verdict = result.outcome.verdict;
    // No one second decides whether a long game fits the limits.
    const bool of_logic = verdict == Verdict::wrong_answer || verdict == Verdict::run_time_error;
    if (!of_logic && !found.test.light) return "";
    return snake::draw_deciding_second(game_in(found.test.input), number_printed(found.run),
                                       {palette.enabled, static_cast<int>(width)});
}

std::string page_of(const grader::StressReport& report) {
    std::vector<snake::Replay> replays;
    for (const grader::StressResult& result : report.submissions) {
        snake::Replay& replay = replays.emplace_back();
        replay.title = result.path;
        const std::string outcome = outcome_of(result);
        for (const std::string_view line : grader::lines_of(outcome)) {
            replay.notes.emplace_back(line);
        }
        if (!result.hint.empty()) replay.notes.push_back("Hint: " + result.hint);
        if (!result.counterexample) continue;
        const grader::Counterexample& found = *result.counterexample;
        if (!found.tool_finding.empty()) replay.notes.push_back(found.tool_finding);
        for (const std::string& paragraph : grader::explain(found)) {
            replay.notes.push_back(paragraph);
        }
        replay.game = game_in(found.test.input);
        replay.claimed = number_printed(found.run);
    }
    return snake::replay_page(replays);
}

}  // namespace cli::builtin
