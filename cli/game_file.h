// Reads a game from a file that the user named, and an answer from a solution's output.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/judge/verdict.h"
#include "reference/game.h"

namespace cli {

// "<stdin>" for `-`.
std::string shown_name(const std::string& file);

// Says what is wrong, and gives nothing, if the input cannot be read or is no valid game.
std::optional<snake::Game> load_game(const std::string& file);

// Nothing unless the run ended well, with one number written as an answer would be.
std::optional<int> number_printed(grader::Verdict verdict, std::string_view output);

}  // namespace cli
