// Reads UTF-8, and tells it from the other encodings that editors save in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace grader {

// A character of UTF-8, or a single byte that starts none.
struct Character {
    std::uint32_t code = 0;
    std::size_t length = 1;
    bool valid = false;
};

bool is_continuation(char byte);

// `bytes` is not empty.
Character first_character(std::string_view bytes);

// Whether a file that starts so is UTF-16, with a byte order mark or without.
bool is_utf16(std::string_view start);

}  // namespace grader
