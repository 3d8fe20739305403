#include "grader/os/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "grader/os/text.h"

namespace grader {
namespace {

bool is_plain(unsigned char byte) {
    return std::isalnum(byte) != 0 || std::string_view("+,-./:@_").find(byte) != std::string::npos;
}

}  // namespace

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

}  // namespace grader
