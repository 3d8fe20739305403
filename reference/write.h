// Writes a game as the problem's input.
#pragma once

#include <string>

#include "reference/game.h"

namespace snake {

// The one clean form: ASCII, single spaces, and a line feed after every line.
std::string write_game(const Game& game);

}  // namespace snake
