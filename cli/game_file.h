// Reads a game from a file that the user named.
#pragma once

#include <optional>
#include <string>

#include "reference/game.h"

namespace cli {

// "<stdin>" for `-`.
std::string shown_name(const std::string& file);

// Says what is wrong, and gives nothing, if the input cannot be read or is no valid game.
std::optional<snake::Game> load_game(const std::string& file);

}  // namespace cli
