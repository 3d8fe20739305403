#include "cli/game_file.h"

#include <fmt/core.h>

#include <system_error>

#include "cli/output.h"
#include "grader/os/files.h"
#include "reference/read.h"

namespace cli {

std::string shown_name(const std::string& file) {
    return file == standard_stream ? "<stdin>" : file;
}

std::optional<snake::Game> load_game(const std::string& file) {
    const bool is_stdin = file == standard_stream;
    const std::string name = shown_name(file);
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

}  // namespace cli
