// The catalogue of fault models: plausible wrong solutions that can be run on any game.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/faults/model.h"
#include "reference/game.h"

namespace generator {

struct Fault {
    std::string name;  // Unique and stable. A family's plain member has the family's name.
    std::string_view family;
    std::string explanation;  // One line, for a student.
    faults::Model model;      // The default is a right solution.
};

// In a stable order: plain faults, the commonest first, then their variants and conditional forms.
const std::vector<Fault>& fault_catalogue();

// What the wrong solution prints for a valid game, or nothing if it would crash, hang or print no
// number. Takes time in proportion to the input and the seconds played. Thread-safe.
std::optional<int> answer_with(const Fault& fault, const snake::Game& game);

// Whether it would go round in circles, which costs a real run its whole time limit.
bool hangs_with(const Fault& fault, const snake::Game& game);

}  // namespace generator
