// Lays out --help.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace cli {

Described describe(const Flag& flag);

// As in "snakejudge solve [FILE...] [FLAG...]".
std::string usage_of(const Command& command);

// Indented lines, with the descriptions one below the other.
std::string two_columns(const std::vector<Described>& rows);

std::string help_for(const Command& command);
std::string overview_of(const std::vector<Command>& commands);

}  // namespace cli
