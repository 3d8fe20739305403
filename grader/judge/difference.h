// Where an output first parts from the answer.
#pragma once

#include <string>
#include <string_view>

namespace grader {

// A place in a text, with a few lines around it in raw bytes.
struct Spot {
    // From 1. Columns count characters.
    std::size_t line = 0;
    std::size_t column = 0;
    std::string before;
    // From the place to the end of its token. Empty at the end of the text.
    std::string marked;
    std::string after;
};

Spot spot_at(std::string_view text, std::size_t offset);

struct Difference {
    Spot expected;
    Spot found;
};

// With the line and column in the output after its first line, unless the output differs from its
// very start.
std::string with_place(std::string message, const Difference* difference);

}  // namespace grader
