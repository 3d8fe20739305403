#include "grader/os/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <clocale>
#include <cwchar>
#include <utility>

namespace grader {
namespace {

bool is_deceptive(std::uint32_t code) {
    constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 8> ranges{{
        {0x0080, 0x00a0},  // Control characters and the no-break space.
        {0x00ad, 0x00ad},  // Soft hyphen.
        {0x061c, 0x061c},  // Arabic letter mark.
        {0x200b, 0x200f},  // Zero-width characters and direction marks.
        {0x2028, 0x202e},  // Line separators and direction overrides.
        {0x2060, 0x2069},  // Invisible operators and direction isolates.
        {0xfeff, 0xfeff},  // Byte order mark.
        {0xfffe, 0xffff},  // Not characters.
    }};
    return std::any_of(ranges.begin(), ranges.end(),
                       [&](auto range) { return range.first <= code && code <= range.second; });
}

std::size_t columns_of(Character character) {
    if (character.code < 0x80) return 1;
    // The C library knows the widths, but tells them only in a UTF-8 locale.
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t previous = uselocale(utf8);
    const int columns = wcwidth(static_cast<wchar_t>(character.code));
    uselocale(previous);
    return columns < 0 ? 1 : columns;
}

// The fewest insertions, deletions, changes and swaps that turn `a` into `b`.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> slips(a.size() + 1,
                                                std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                                    slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
            }
        }
    }
    return slips.back().back();
}

bool is_plain(unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("+,-./:@_").find(byte) != std::string::npos;
}

}  // namespace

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

std::string printable(std::string_view bytes) {
    // Most text is plain to its end, and is copied in one piece.
    const auto is_plain = [](char byte) { return ' ' <= byte && byte <= '~'; };
    std::string text(bytes.begin(), std::find_if_not(bytes.begin(), bytes.end(), is_plain));
    bytes.remove_prefix(text.size());
    while (!bytes.empty()) {
        const auto [code, length, valid] = first_character(bytes);
        if (!valid || code < 0x20 || code == 0x7f) {
            text += fmt::format("\\x{:02x}", code);
        } else if (is_deceptive(code)) {
            text += fmt::format("\\u{:04x}", code);
        } else {
            text += bytes.substr(0, length);
        }
        bytes.remove_prefix(length);
    }
    return text;
}

std::string start_of(std::string_view bytes, std::size_t most) {
    if (bytes.size() <= most) return std::string(bytes);
    std::size_t end = most;
    while (end > 0 && most - end < 3 && is_continuation(bytes[end])) --end;
    return fmt::format("{}...", bytes.substr(0, end));
}

std::string end_of(std::string_view bytes, std::size_t most) {
    if (bytes.size() <= most) return std::string(bytes);
    std::string_view end = bytes.substr(bytes.size() - most);
    while (!end.empty() && most - end.size() < 3 && is_continuation(end[0])) end.remove_prefix(1);
    return fmt::format("...{}", end);
}

std::size_t width_of(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        const Character character = first_character(text);
        width += columns_of(character);
        text.remove_prefix(character.length);
    }
    return width;
}

std::string_view cut_to_width(std::string_view text, std::size_t columns) {
    std::size_t end = 0;
    for (std::size_t width = 0; end < text.size();) {
        const Character character = first_character(text.substr(end));
        width += columns_of(character);
        if (width > columns) break;
        end += character.length;
    }
    return text.substr(0, end);
}

std::vector<std::string_view> lines_of(std::string_view bytes) {
    std::vector<std::string_view> lines;
    while (!bytes.empty()) {
        std::string_view line = bytes.substr(0, bytes.find('\n'));
        bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        lines.push_back(line);
    }
    return lines;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::string> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

bool is_blank(std::string_view text) {
    return text.find_first_not_of(" \t\n\v\f\r") == std::string_view::npos;
}

bool is_among(std::string_view word, const std::vector<std::string>& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool contains_any(std::string_view text, const std::vector<std::string>& parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string in_lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string on_one_line(std::string_view bytes, std::size_t most_bytes) {
    return start_of(fmt::format("{}", fmt::join(lines_of(bytes), " / ")), most_bytes);
}

std::string with_commas(std::string number) {
    const std::size_t first_group = number.starts_with('-') ? 4 : 3;
    for (std::size_t end = std::min(number.find('.'), number.size()); end > first_group; end -= 3) {
        number.insert(end - 3, ",");
    }
    return number;
}

std::string joined(const std::vector<std::string>& words, std::string_view separator) {
    return fmt::format("{}", fmt::join(words, separator));
}

std::string nearest_match(std::string_view word, const std::vector<std::string>& candidates) {
    // The comparison takes memory in the square of the length, and no one types a name this long.
    if (word.size() > 256) return "";
    const std::string lower = in_lower_case(std::string(word));
    std::size_t too_many = std::max<std::size_t>(1, word.size() / 4) + 1;
    std::string nearest;
    for (const std::string& candidate : candidates) {
        if (word.size() >= candidate.size() + too_many ||
            candidate.size() >= word.size() + too_many) {
            continue;
        }
        const std::size_t slips = slips_between(lower, in_lower_case(candidate));
        if (slips < too_many) {
            too_many = slips;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string shell_word(const std::string& word) {
    if (std::ranges::all_of(word, is_plain)) return word;
    if (printable(word) == word) return "'" + replaced(word, "'", "'\\''") + "'";
    // Only this form can spell bytes that must not reach the terminal.
    std::string text = "$'";
    for (const unsigned char byte : word) {
        text += is_plain(byte) ? std::string(1, byte) : fmt::format("\\x{:02x}", byte);
    }
    return text + "'";
}

std::optional<std::vector<std::string>> shell_words(std::string_view command) {
    std::vector<std::string> words;
    char quote = 0;
    bool is_in_word = false;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char byte = command[i];
        const bool was_in_word =
            std::exchange(is_in_word, quote != 0 || !contains(" \t\r\n", {&byte, 1}));
        if (!is_in_word) continue;
        if (!was_in_word) words.emplace_back();
        const std::string_view next = command.substr(i + 1, 1);
        if (byte == '\\' && !next.empty() &&
            (quote == 0 || (quote == '"' && contains("\\\"", next)))) {
            words.back() += command[++i];
        } else if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote) {
            quote = quote == 0 ? byte : '\0';
        } else {
            words.back() += byte;
        }
    }
    return quote == 0 ? std::optional(words) : std::nullopt;
}

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        const Character character = first_character(text);
        if (!character.valid) return false;
        text.remove_prefix(character.length);
    }
    return true;
}

}  // namespace grader
