// Reads a game from the problem's input, and says what is wrong with it.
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

}  // namespace snake
