#include "grader/os/utf8.h"

#include <array>

namespace grader {

bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

Character first_character(std::string_view bytes) {
    const std::uint32_t lead = static_cast<unsigned char>(bytes.front());
    if (lead < 0x80) return {lead, 1, true};
    const Character stray{lead, 1, false};
    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || bytes.size() < length) return stray;

    std::uint32_t code = lead & (0x7fU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if (!is_continuation(byte)) return stray;
        code = code << 6 | (byte & 0x3f);
    }
    constexpr std::array<std::uint32_t, 5> least_code{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = 0xd800 <= code && code <= 0xdfff;
    if (code < least_code[length] || code > 0x10ffff || surrogate) return stray;
    return {code, length, true};
}

bool is_utf16(std::string_view start) {
    if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return true;
    // Every second byte of ASCII text in UTF-16 is zero.
    const auto zero = [start](std::size_t at) { return start[at] == '\0'; };
    return start.size() >= 4 && zero(0) == zero(2) && zero(1) == zero(3) && zero(0) != zero(1);
}

}  // namespace grader
