#include "grader/report/shown.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <cstdlib>
#include <memory>

#include "grader/os/text.h"
#include "grader/os/utf8.h"

namespace grader {
namespace {

// Only runs of Korean letters are composed, since all of NFC would change other names too.
std::string with_whole_syllables(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && first_character(text.substr(length)).code >> 8 == 0x11) {
            length += 3;
        }
        if (length == 0) {
            result += text[length++];
        } else {
            const std::string letters(text.substr(0, length));
            const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> whole(
                utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(letters.c_str())),
                std::free);
            result += reinterpret_cast<const char*>(whole.get());
        }
        text.remove_prefix(length);
    }
    return result;
}

}  // namespace

std::string shown_line(std::string_view bytes) {
    std::string text = printable(bytes);
    // The first byte of every such letter.
    if (text.find('\xe1') == std::string::npos) return text;
    return with_whole_syllables(text);
}

std::string shown_text(std::string_view bytes) {
    std::string text;
    for (;;) {
        const std::size_t end = bytes.find_first_of("\n\t");
        text += shown_line(bytes.substr(0, end));
        if (end == std::string_view::npos) return text;
        text += bytes[end];
        bytes.remove_prefix(end + 1);
    }
}

}  // namespace grader
