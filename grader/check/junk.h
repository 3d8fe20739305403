// Texts that a validator should reject. They are the same on every run.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

struct Junk {
    // As in "an empty file".
    std::string description;
    std::string bytes;
};

// Nothing like any problem's input or output.
std::vector<Junk> plain_junk();

// Short outputs on which careless checkers crash. For some problems they are right.
std::vector<Junk> awkward_outputs();

// A way to spoil the form of a valid input.
struct Blemish {
    const char* description;
    // Gives nothing if the input has no place for it.
    std::optional<std::string> (*apply)(std::string_view input);
};

std::vector<Blemish> blemishes();

}  // namespace grader
