// What a terminal can do, and colour for it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "grader/os/text.h"

namespace grader {

// Users' bytes as text for reports.

// As printable(), and Korean syllables that macOS has split into letters are whole again. Windows
// would show the letters one by one, and no search for the name would find them.
std::string shown_line(std::string_view bytes);

// The same, but line breaks and tabs stay.
std::string shown_text(std::string_view bytes);

// Whether the descriptor is a terminal that understands escape codes.
bool is_smart_terminal(int fd);

std::size_t terminal_width(int fd);

// Empty unless it is a terminal that knows its size.
std::optional<std::size_t> terminal_height(int fd);

// The width of a smart terminal. Empty for a pipe or a file, where lines stay whole.
std::optional<std::size_t> columns_of(int fd);

// The values are the terminal's codes.
enum class Colour { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, magenta = 35 };

struct Palette {
    bool enabled = false;

    std::string paint(Colour colour, std::string_view text) const;
};

// Enabled on a smart terminal, unless NO_COLOR is set.
Palette palette_for(int fd);

// Fits text to a terminal, which would otherwise break a line anywhere.

// Colour codes take no room.
std::size_t visible_width(std::string_view text);

// Printable text in at most `columns`, which is 3 or more. If it is cut, it ends in "...".
std::string clipped(std::string_view text, std::size_t columns);

// Breaks whole lines of printable text, which may be coloured, between words. What is moved to a
// new line is indented by `indent` columns. A word that is too long for any line stays whole.
std::string wrap_lines(std::string_view text, std::size_t columns, std::size_t indent);

}  // namespace grader
