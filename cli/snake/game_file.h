// Reads games from users' files and from cases, and an answer from a solution's output.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/judge/result.h"
#include "grader/judge/verdict.h"
#include "reference/game.h"

namespace cli {

// "<stdin>" for `-`.
std::string shown_name(const std::string& file);

// Tells someone at a terminal that we wait for a game.
void prompt_for_game();

// A file, or standard input for `-`, up to one byte past the limit of a game.
std::string read_input(const std::string& file);

// Says what is wrong, and gives nothing, if the input cannot be read or is no valid game.
std::optional<snake::Game> load_game(const std::string& file);

// For an input that is known to be valid.
snake::Game game_in(std::string_view input);

// Nothing unless the run ended well, with one number written as an answer would be.
std::optional<int> number_printed(grader::Verdict verdict, std::string_view output);
std::optional<int> number_printed(const grader::Run& run);

}  // namespace cli
