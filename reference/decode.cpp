// Turns the bytes of a file, however it was saved, into characters.
#include "reference/decode.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace snake {
namespace {

using namespace std::string_view_literals;

constexpr char32_t byte_order_mark = 0xFEFF;
constexpr char32_t ctrl_z = 0x1A;
// Added to a byte that is no part of a character. The sum lies past the end of Unicode.
constexpr char32_t stray_byte = 0x110000;

struct WideEncoding {
    std::string_view code;
    std::string_view name;
    std::string_view mark;
    bool big_endian = false;
};

// A mark is one unit wide. UTF-32 comes first, since one of its marks starts like UTF-16's.
constexpr std::array<WideEncoding, 4> wide_encodings{{
    {"utf-32", "UTF-32LE", "\xFF\xFE\0\0"sv, false},
    {"utf-32", "UTF-32BE", "\0\0\xFE\xFF"sv, true},
    {"utf-16", "UTF-16LE", "\xFF\xFE"sv, false},
    {"utf-16", "UTF-16BE", "\xFE\xFF"sv, true},
}};

char32_t value_of(char byte) {
    return static_cast<unsigned char>(byte);
}

std::u32string decode_wide(std::string_view bytes, const WideEncoding& encoding) {
    const std::size_t width = encoding.mark.size();
    std::u32string text;
    for (; bytes.size() >= width; bytes.remove_prefix(width)) {
        char32_t unit = 0;
        for (std::size_t i = 0; i < width; ++i) {
            unit = unit << 8 | value_of(bytes[encoding.big_endian ? i : width - 1 - i]);
        }
        text += unit < stray_byte ? unit : U'\uFFFD';
    }
    for (const char byte : bytes) text += stray_byte + value_of(byte);
    return text;
}

// With no mark, a wide encoding shows in the zero bytes of the first two characters.
const WideEncoding* find_wide_encoding(std::string_view bytes) {
    for (const WideEncoding& encoding : wide_encodings) {
        if (bytes.starts_with(encoding.mark)) return &encoding;
        const std::u32string start =
            decode_wide(bytes.substr(0, 2 * encoding.mark.size()), encoding);
        const auto is_ascii = [](char32_t unit) { return 0 < unit && unit < 0x80; };
        if (start.size() == 2 && is_ascii(start[0]) && is_ascii(start[1])) return &encoding;
    }
    return nullptr;
}

// Takes one character off the front, or else one stray byte.
char32_t take_utf8(std::string_view& bytes) {
    const char32_t lead = value_of(bytes.front());
    bytes.remove_prefix(1);
    if (lead < 0x80) return lead;

    constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
    const std::size_t more = std::countl_one(static_cast<std::uint8_t>(lead)) - 1;
    if (more == 0 || more > 3 || more > bytes.size()) return stray_byte + lead;
    char32_t character = lead & (0x3FU >> more);
    for (const char byte : bytes.substr(0, more)) {
        if ((value_of(byte) & 0xC0) != 0x80) return stray_byte + lead;
        character = character << 6 | (value_of(byte) & 0x3F);
    }
    if (character < smallest.at(more) || character >= stray_byte) return stray_byte + lead;
    bytes.remove_prefix(more);
    return character;
}

std::u32string decode_characters(std::string_view bytes, std::vector<Diagnostic>& diagnostics) {
    std::u32string text;
    const WideEncoding* wide = find_wide_encoding(bytes);
    if (wide != nullptr) {
        text = decode_wide(bytes, *wide);
        diagnostics.push_back({std::string(wide->code), 1, 1,
                               fmt::format("expected ASCII text, found {}", wide->name), true});
    } else {
        while (!bytes.empty()) text += take_utf8(bytes);
    }
    if (text.starts_with(byte_order_mark)) {
        text.erase(0, 1);
        if (wide == nullptr) {
            diagnostics.push_back(
                {"bom", 1, 1, "expected ASCII text, found a UTF-8 byte order mark (BOM)", true});
        }
    }
    return text;
}

}  // namespace

std::u32string decode(std::string_view bytes, std::vector<Diagnostic>& diagnostics) {
    const std::u32string raw = decode_characters(bytes, diagnostics);
    std::size_t words_end = raw.size();
    while (words_end > 0 && (is_blank(raw[words_end - 1]) || raw[words_end - 1] == ctrl_z)) {
        --words_end;
    }

    std::u32string text;
    const auto report_once = [&](std::string_view code, const char* message) {
        const auto same = [code](const Diagnostic& known) { return known.code == code; };
        if (std::any_of(diagnostics.begin(), diagnostics.end(), same)) return;
        const auto line = std::count(text.begin(), text.end(), U'\n') + 1;
        const auto column = std::find(text.rbegin(), text.rend(), U'\n') - text.rbegin() + 1;
        diagnostics.push_back(
            {std::string(code), static_cast<int>(line), static_cast<int>(column), message, true});
    };
    for (std::size_t i = 0; i < raw.size(); ++i) {
        if (raw[i] == ctrl_z && i >= words_end) {
            report_once("ctrl-z", "expected the end of the file, found Ctrl-Z");
        } else if (raw[i] != '\r') {
            text += raw[i];
        } else if (i + 1 < raw.size() && raw[i + 1] == '\n') {
            report_once("crlf", "expected LF line endings, found CRLF");
        } else {
            report_once("cr", "expected LF line endings, found CR");
            text += '\n';
        }
    }
    return text;
}

bool is_blank(char32_t character) {
    if (character < 0x80) return character == ' ' || ('\t' <= character && character <= '\r');
    constexpr auto others = U"\u0085\u00A0\u1680\u2028\u2029\u202F\u205F\u2060\u3000\uFEFF"sv;
    constexpr char32_t latin1_no_break_space = stray_byte + 0xA0;
    return (0x2000 <= character && character <= 0x200F) || character == latin1_no_break_space ||
           others.find(character) != std::u32string_view::npos;
}

std::string quote(std::u32string_view text) {
    constexpr std::size_t longest = 20;
    std::string result = "\"";
    for (const std::uint32_t character : text.substr(0, longest)) {
        if (character >= stray_byte) {
            result += fmt::format("\\x{:02X}", character - stray_byte);
        } else if (character >= 0x80) {
            result += fmt::format("<U+{:04X}>", character);
        } else if (character < ' ' || character == 0x7F) {
            result += fmt::format("\\x{:02X}", character);
        } else {
            if (character == '"' || character == '\\') result += '\\';
            result += static_cast<char>(character);
        }
    }
    return result + (text.size() > longest ? "\"..." : "\"");
}

}  // namespace snake
