#include "grader/os/utf8.h"

#include <utf8proc.h>

namespace grader {

bool is_continuation(char byte) {
    return (byte & 0xc0) == 0x80;
}

Character first_character(std::string_view bytes) {
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(bytes.data());
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(start, std::ssize(bytes), &code);
    if (length < 0) return {*start, 1, false};
    return {static_cast<std::uint32_t>(code), static_cast<std::size_t>(length), true};
}

const char* utf16_order(std::string_view start) {
    if (start.starts_with("\xff\xfe")) return "UTF-16LE";
    if (start.starts_with("\xfe\xff")) return "UTF-16BE";
    // A first character in ASCII has one zero byte, whose place shows the order.
    const auto zero = [start](std::size_t at) { return start[at] == '\0'; };
    if (start.size() < 4 || zero(0) == zero(1) || zero(zero(0) ? 3 : 2)) return nullptr;
    return zero(1) ? "UTF-16LE" : "UTF-16BE";
}

}  // namespace grader
