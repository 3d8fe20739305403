// What can be said of a game in a few words, such as that it has a left turn when heading down.
#pragma once

#include <bitset>
#include <string>

#include "reference/game.h"

namespace generator::diagnosis {

// A plainer feature has a lower index.
using Features = std::bitset<512>;

Features features_of(const snake::Game& game);

// To follow "only", as in "on a left turn when heading down".
std::string phrase_of(std::size_t feature);

}  // namespace generator::diagnosis
