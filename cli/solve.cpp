// The solve command: the reference's answer for each input.
#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/snake/game_file.h"
#include "grader/os/text.h"
#include "grader/report/terminal.h"
#include "reference/replay/picture.h"
#include "reference/simulate.h"

namespace cli {
namespace {

void print_trace(const snake::Game& game) {
    const snake::Screen screen{grader::palette_for(STDOUT_FILENO).enabled,
                               static_cast<int>(grader::terminal_width(STDOUT_FILENO))};
    print(snake::trace(game, screen) + '\n');
}

Exit run_solve(const Arguments& arguments) {
    const auto html = arguments.text("html");
    const bool tracing = arguments.has("trace");
    if (tracing && html == standard_stream) {
        throw UsageError("--trace and --html - cannot share standard output");
    }
    require_report_files(arguments);
    std::vector<std::string> files = arguments.operands;
    if (files.empty()) files.emplace_back(standard_stream);
    if (files[0] == standard_stream) prompt_for_game();

    // Every file is checked, but the answers stop at the first bad one, so that line N of the
    // output always belongs to file N.
    bool all_valid = true;
    std::vector<snake::Replay> replays;
    for (const std::string& file : files) {
        const std::optional<snake::Game> game = load_game(file);
        all_valid = all_valid && game;
        if (!all_valid) continue;
        if (html) replays.push_back({.title = shown_name(file), .game = *game});
        if (tracing && files.size() > 1) {
            print_for_people(fmt::format("==> {} <==\n", grader::printable(shown_name(file))));
        }
        if (tracing) print_trace(*game);
        if (html != standard_stream) print(fmt::format("{}\n", snake::solve(*game).time));
    }
    if (!all_valid) return Exit::could_not_work;
    write_reports(arguments,
                  {{html_format, [&](auto& sink) { sink(snake::replay_page(replays)); }}});
    return Exit::passed;
}

}  // namespace

Command solve_command() {
    return {
        .name = "solve",
        .operands = "[FILE...]",
        .summary = "Print the second in which each game ends, one answer a line",
        .flags = {{"trace", "", "print each game second by second, before its answer"},
                  {"html", "FILE", "write a page that replays the games; - is standard output"}},
        .notes =
            "With no FILE, or for -, it reads standard input. Line endings, spacing and a\n"
            "byte order mark do not matter. An invalid game gets its line, column and cause.\n",
        .examples = {{"game.in", "the answer to one game"},
                     {"tests/*.in", "one line for each file"},
                     {"game.in --html game.html", "a replay for the browser"}},
        .run = run_solve,
    };
}

}  // namespace cli
