// What a terminal can do, and colour for it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace grader {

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

}  // namespace grader
