#include "grader/compile/encoding.h"

#include <iconv.h>

#include <cstdint>
#include <optional>
#include <string_view>

#include "grader/os/text.h"
#include "grader/os/utf8.h"

namespace grader {
namespace {

// Empty if the text is not in that encoding.
std::optional<std::string> to_utf8(std::string text, const char* encoding) {
    std::string result(3 * text.size(), '\0');
    iconv_t converter = ::iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    char* from = text.data();
    char* to = result.data();
    std::size_t unread = text.size();
    std::size_t room = result.size();
    ::iconv(converter, &from, &unread, &to, &room);
    ::iconv_close(converter);
    if (unread > 0) return std::nullopt;
    result.resize(result.size() - room);
    return result;
}

// iconv cannot tell, since it lets codes beyond Unicode pass.
bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (!character.valid) return false;
        text.remove_prefix(character.length);
    }
    return true;
}

bool declares_other_than_utf8(std::string_view text) {
    const std::size_t end = text.find('\n', text.find('\n') + 1);
    for (const std::string& line :
         pieces_of(in_lower_case(std::string(text.substr(0, end))), "\r\n")) {
        const std::size_t at = std::min(line.find("coding:"), line.find("coding="));
        if (at != std::string::npos && line[line.find_first_not_of(" \t")] == '#') {
            return line.find("utf", at) == std::string::npos;
        }
    }
    return false;
}

}  // namespace

std::string recoded(std::string text, Encoding accepted) {
    if (const char* order = utf16_order(text)) text = to_utf8(text, order).value_or(text);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    if (accepted == Encoding::bytes || is_utf8(text)) return text;
    if (accepted == Encoding::declared && declares_other_than_utf8(text)) return text;
    for (const char* encoding : {"CP949", "ISO-8859-1"}) {
        if (auto converted = to_utf8(text, encoding)) return *converted;
    }
    return text;
}

}  // namespace grader
