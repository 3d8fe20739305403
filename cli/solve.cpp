// The solve command: the reference's answer for each input.
#include <fmt/core.h>

#include <system_error>

#include "cli/command.h"
#include "cli/output.h"
#include "grader/os/files.h"
#include "reference/read.h"
#include "reference/simulate.h"

namespace cli {
namespace {

// Says what is wrong, and gives nothing, if the input cannot be read or is no valid game.
std::optional<snake::Game> load_game(const std::string& file) {
    const bool is_stdin = file == standard_stream;
    const std::string name = is_stdin ? "<stdin>" : file;
    std::string bytes;
    try {
        const grader::Fd opened = is_stdin ? grader::Fd() : grader::open_to_read(file);
        bytes = grader::read_up_to(is_stdin ? STDIN_FILENO : opened.get(),
                                   snake::max_input_bytes + 1, name);
    } catch (const std::system_error& error) {
        complain(fmt::format("snakejudge: {}", error.what()));
        return std::nullopt;
    }

    const snake::Reading reading = snake::read_game(bytes);
    for (const snake::Diagnostic& fault : reading.diagnostics) {
        if (fault.form_only) continue;
        complain(fmt::format("{}:{}:{}: {}", name, fault.line, fault.column, fault.message));
    }
    return reading.game;
}

Exit run_solve(const Arguments& arguments) {
    std::vector<std::string> files = arguments.operands;
    if (files.empty()) files.emplace_back(standard_stream);
    if (files[0] == standard_stream && isatty(STDIN_FILENO) == 1) {
        complain("Type or paste a game, then press Ctrl-D on an empty line.");
    }

    // Every file is checked, but the answers stop at the first bad one, so that line N of the
    // output always belongs to file N.
    bool all_valid = true;
    for (const std::string& file : files) {
        const std::optional<snake::Game> game = load_game(file);
        all_valid = all_valid && game;
        if (all_valid) print(fmt::format("{}\n", snake::solve(*game).time));
    }
    return all_valid ? Exit::passed : Exit::could_not_work;
}

}  // namespace

Command solve_command() {
    return {
        .name = "solve",
        .operands = "[FILE...]",
        .summary = "Print the second in which each game ends, one answer a line",
        .notes =
            "With no FILE, or for -, it reads standard input. Line endings, spacing and a\n"
            "byte order mark do not matter. An invalid game gets its line, column and cause.\n",
        .examples = {{"game.in", "the answer to one game"},
                     {"tests/*.in", "one line for each file"}},
        .run = run_solve,
    };
}

}  // namespace cli
