#include "cli/stress_output.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/game_file.h"
#include "cli/output.h"
#include "grader/os/text.h"
#include "grader/report/stress_summary.h"
#include "reference/replay/page.h"
#include "reference/replay/picture.h"

namespace cli {
namespace {

using grader::Verdict;

constexpr std::size_t widest_prose = 100;

// Empty where a picture would tell nothing.
std::string picture_of(const grader::StressResult& result, const snake::Screen& screen) {
    if (!result.counterexample) return "";
    const grader::Counterexample& found = *result.counterexample;
    const Verdict verdict = result.ruling.verdict;
    // No one second decides whether a long game fits the limits.
    const bool of_logic = verdict == Verdict::wrong_answer || verdict == Verdict::run_time_error;
    if (!of_logic && !found.test.light) return "";
    return snake::draw_deciding_second(game_in(found.test.input), number_printed(found.trial),
                                       screen);
}

}  // namespace

StressPrinter::StressPrinter(bool draws)
    : draws_(draws),
      palette_(grader::palette_for(STDOUT_FILENO)),
      width_(grader::terminal_width(STDOUT_FILENO)) {}

void StressPrinter::add(const grader::StressResult& result) {
    const std::string picture =
        draws_ ? picture_of(result, {palette_.enabled, static_cast<int>(width_)}) : "";
    const bool is_long = result.counterexample.has_value();
    const bool set_apart = parts_++ > 0 && (is_long || last_was_long_);
    last_was_long_ = is_long;
    const std::string part =
        grader::render_result(result, picture, palette_, std::min(width_, widest_prose),
                              grader::columns_of(STDOUT_FILENO));
    print_for_people(set_apart ? '\n' + part : part);
}

void StressPrinter::finish(const grader::StressReport& report) const {
    if (parts_ > 1) print_for_people('\n' + grader::render_count(report, palette_));
}

std::string page_of(const grader::StressReport& report) {
    std::vector<snake::Replay> replays;
    for (const grader::StressResult& result : report.submissions) {
        if (!result.counterexample) continue;
        const grader::Counterexample& found = *result.counterexample;
        const std::string ruling =
            fmt::format("{}: {}", name_of(result.ruling.verdict), result.ruling.message);
        const std::vector<std::string_view> lines = grader::lines_of(ruling);
        std::vector<std::string> notes(lines.begin(), lines.end());
        for (const std::string& paragraph : grader::explain(found)) notes.push_back(paragraph);
        replays.push_back(
            {result.path, game_in(found.test.input), number_printed(found.trial), notes});
    }
    return snake::replay_page(replays);
}

}  // namespace cli
