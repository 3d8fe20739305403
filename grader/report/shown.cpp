#include "grader/report/shown.h"

#include <fmt/format.h>

#include "grader/os/text.h"
#include "grader/os/utf8.h"

namespace grader {
namespace {

// Unicode orders the syllables by their first consonant, vowel and last consonant.
struct Letters {
    std::uint32_t first;
    std::uint32_t count;
};
constexpr Letters initials{0x1100, 19};
constexpr Letters vowels{0x1161, 21};
constexpr Letters finals{0x11a8, 27};
constexpr std::uint32_t first_syllable = 0xac00;

// Takes one of the letters from the start of the text, and gives its number from 1, or else 0.
std::uint32_t take(std::string_view& text, Letters letters) {
    if (text.empty()) return 0;
    const Character character = first_character(text);
    if (character.code - letters.first >= letters.count) return 0;
    text.remove_prefix(character.length);
    return character.code - letters.first + 1;
}

std::string composed(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::string_view rest = text;
        const std::uint32_t initial = take(rest, initials);
        const std::uint32_t vowel = initial > 0 ? take(rest, vowels) : 0;
        if (vowel == 0) {
            result += text.front();
            text.remove_prefix(1);
            continue;
        }
        const std::uint32_t code = first_syllable + take(rest, finals) +
                                   ((initial - 1) * vowels.count + vowel - 1) * (finals.count + 1);
        result += {static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 63)),
                   static_cast<char>(0x80 | (code & 63))};
        text = rest;
    }
    return result;
}

}  // namespace

std::string shown_line(std::string_view bytes) {
    std::string text = printable(bytes);
    // The first byte of every such letter.
    if (text.find('\xe1') == std::string::npos) return text;
    return composed(text);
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

std::string on_one_line(std::string_view bytes, std::size_t most_bytes) {
    return start_of(fmt::format("{}", fmt::join(lines_of(bytes), " / ")), most_bytes);
}

}  // namespace grader
