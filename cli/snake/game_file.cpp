#include "cli/snake/game_file.h"

#include <fmt/format.h>

#include <charconv>
#include <system_error>

#include "cli/output.h"
#include "grader/os/files.h"
#include "grader/os/text.h"
#include "reference/read.h"

namespace cli {

std::string shown_name(const std::string& file) {
    return file == standard_stream ? "<stdin>" : file;
}

void prompt_for_game() {
    if (isatty(STDIN_FILENO) == 1) {
        complain("Type or paste a game, then press Ctrl-D on an empty line.");
    }
}

std::string read_input(const std::string& file) {
    constexpr std::size_t most = snake::max_input_bytes + 1;
    return file == standard_stream ? grader::read_up_to(STDIN_FILENO, most, shown_name(file))
                                   : grader::first_bytes(file, most);
}

std::optional<snake::Game> load_game(const std::string& file) {
    const std::string name = shown_name(file);
    std::string bytes;
    try {
        bytes = read_input(file);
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

snake::Game game_in(std::string_view input) {
    return snake::read_game(input).game.value();
}

std::optional<int> number_printed(grader::Verdict verdict, std::string_view output) {
    if (verdict != grader::Verdict::accepted && verdict != grader::Verdict::wrong_answer) {
        return std::nullopt;
    }
    const std::vector<std::string> tokens = grader::pieces_of(output, " \t\n\v\f\r");
    if (tokens.size() != 1) return std::nullopt;
    int number = 0;
    std::from_chars(tokens[0].data(), tokens[0].data() + tokens[0].size(), number);
    return std::to_string(number) == tokens[0] ? std::optional(number) : std::nullopt;
}

std::optional<int> number_printed(const grader::Run& run) {
    return number_printed(run.outcome.verdict, run.excerpts.output);
}

}  // namespace cli
