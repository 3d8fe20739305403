#include "grader/os/shell.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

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

}  // namespace grader
