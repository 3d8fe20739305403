// Fits text to a terminal, which would otherwise break a line anywhere.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace grader {

// Colour codes take no room.
std::size_t visible_width(std::string_view text);

// Printable text in at most `columns`, which is 3 or more. If it is cut, it ends in "...".
std::string clipped(std::string_view text, std::size_t columns);

// Breaks whole lines of printable text, which may be coloured, between words. What is moved to a
// new line is indented by `indent` columns. A word that is too long for any line stays whole.
std::string wrap_lines(std::string_view text, std::size_t columns, std::size_t indent);

}  // namespace grader
