// Users' bytes as text: split into characters, lines and words, and made harmless to show.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// Reads UTF-8, and tells it from the other encodings that editors save in.

bool is_utf8(std::string_view text);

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

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

// One line of valid UTF-8 that cannot steer a terminal. Control bytes and invalid UTF-8 appear as
// \x1b, and characters that are invisible or reorder the line as \u202e. A second call changes
// nothing.
std::string printable(std::string_view bytes);

// The first or last `most` bytes, with "..." where some were cut off. No character is split.
std::string start_of(std::string_view bytes, std::size_t most);
std::string end_of(std::string_view bytes, std::size_t most);

// The terminal columns that printable text takes. A Korean syllable takes two.
std::size_t width_of(std::string_view text);

// The longest start of printable text that takes at most `columns`.
std::string_view cut_to_width(std::string_view text, std::size_t columns);

// Without their LF or CRLF.
std::vector<std::string_view> lines_of(std::string_view bytes);

// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

// With " / " for each line break, and cut after `most_bytes`. It is not yet printable.
std::string on_one_line(std::string_view bytes, std::size_t most_bytes);

// "-12,345.678" for "-12345.678".
std::string with_commas(std::string number);

std::string joined(const std::vector<std::string>& words, std::string_view separator);

// The non-empty pieces between any of the separators.
std::vector<std::string> pieces_of(std::string_view text, std::string_view separators);

// Whether it holds nothing but whitespace.
bool is_blank(std::string_view text);

bool is_among(std::string_view word, const std::vector<std::string>& words);

bool contains(std::string_view text, std::string_view part);
bool contains_any(std::string_view text, const std::vector<std::string>& parts);

// Changes ASCII letters only.
std::string in_lower_case(std::string text);

// With each `from`, which is not empty, changed to `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// Finds what a misspelt word was meant to be.

// The first of the closest candidates, or "" if none is within a slip or so for every four
// letters. Case does not count, and two swapped letters are one slip.
std::string nearest_match(std::string_view word, const std::vector<std::string>& candidates);

// Commands as a shell spells them. No command that we run goes through a shell.

// Printable text that Bash reads as this one word, which is not empty.
std::string shell_word(const std::string& word);

// Splits at blanks, with a shell's quotes and backslashes. Nothing if a quote is not closed.
std::optional<std::vector<std::string>> shell_words(std::string_view command);

}  // namespace grader
