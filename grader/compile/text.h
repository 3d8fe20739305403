// Small operations on text that the compile stage shares.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// The non-empty pieces between any of the separators.
inline std::vector<std::string> pieces_of(std::string_view text, std::string_view separators) {
    std::vector<std::string> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (end > 0) pieces.emplace_back(text.substr(0, end));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

inline bool is_among(std::string_view word, const std::vector<std::string>& words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

inline std::string in_lower_case(std::string text) {
    for (char& letter : text) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return text;
}

}  // namespace grader
