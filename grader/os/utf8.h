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

// iconv's name for a file that starts so, if it is UTF-16 with a byte order mark or without.
const char* utf16_order(std::string_view start);

inline bool is_utf16(std::string_view start) {
    return utf16_order(start) != nullptr;
}

}  // namespace grader
