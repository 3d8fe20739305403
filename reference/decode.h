// Turns the bytes of a file, however it was saved, into characters. Part of the parser.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reference/read.h"

namespace snake {

// The characters, with '\n' for every line break, and without a byte order mark or a closing
// Ctrl-Z. Each of those habits is reported once, where it first shows.
std::u32string decode(std::string_view bytes, std::vector<Diagnostic>& diagnostics);

// Whether the character separates words. That includes line breaks and invisible characters.
bool is_blank(char32_t character);

// The text in quotes, cut short, and with everything but printable ASCII escaped.
std::string quote(std::u32string_view text);

}  // namespace snake
