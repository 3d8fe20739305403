// Lays out --help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"

namespace cli {

Described describe(const Flag& flag);

// As in "snakejudge solve [FILE...] [FLAG...]".
std::string usage_of(const Command& command);

// Indented lines, with the descriptions one below the other.
std::string two_columns(const std::vector<Described>& rows);

// On a screen of too few `rows`, the notes make way for a line on how to read them.
std::string help_for(const Command& command, std::optional<std::size_t> rows = std::nullopt);

std::string overview_of(const std::vector<Command>& commands);

}  // namespace cli
