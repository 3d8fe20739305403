// Reads a game or an answer, and says what is wrong with it. Also writes a game.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/game.h"

namespace snake {

// Anything longer is refused, so a caller need read only one byte more than this.
inline constexpr std::size_t max_input_bytes = std::size_t{1} << 20;

struct Diagnostic {
    std::string code;        // Stable, such as "trailing-space".
    int line = 1;            // From 1.
    int column = 1;          // From 1, in characters.
    std::string message;     // "expected ..., found ...", in printable ASCII.
    bool form_only = false;  // The meaning is clear, and write_game gives the clean form.
};

// For a file of more than max_input_bytes.
Diagnostic too_large();

void sort_by_place(std::vector<Diagnostic>& diagnostics);

struct Reading {
    std::optional<Game> game;             // Set exactly when every diagnostic is form_only.
    std::vector<Diagnostic> diagnostics;  // In file order. Empty exactly for write_game's bytes.
};

Reading read_game(std::string_view bytes);

// Whether the game meets every constraint of the problem.
bool is_valid(const Game& game);

// Reads an answer file, and says what is wrong with it.

struct AnswerReading {
    std::optional<std::string> clean;     // Set exactly when every diagnostic is form_only.
    std::vector<Diagnostic> diagnostics;  // In file order. Empty exactly for a clean file.
};

// A clean file is the number and a line feed. With no `expected`, any whole number will do.
AnswerReading read_answer(std::string_view bytes, std::optional<int> expected);

// Writes a game as the problem's input.

// The one clean form: ASCII, single spaces, and a line feed after every line.
std::string write_game(const Game& game);

}  // namespace snake
