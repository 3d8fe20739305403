#include "grader/judge/tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t shown_bytes = 40;

bool is_space(char byte) {
    return byte == ' ' || ('\t' <= byte && byte <= '\r');
}

bool same_but_for_case(char a, char b) {
    const auto lower = [](char c) { return 'A' <= c && c <= 'Z' ? c - 'A' + 'a' : c; };
    return lower(a) == lower(b);
}

// Removes the next token from `text`. It is empty at the end.
std::string_view take_token(std::string_view& text) {
    const auto begin = std::find_if_not(text.begin(), text.end(), is_space);
    const auto end = std::find_if(begin, text.end(), is_space);
    text = {end, text.end()};
    return {begin, end};
}

// Long tokens are shown from just before `difference`, or two might look alike.
std::string shown(std::string_view token, std::size_t difference = 0) {
    if (difference < shown_bytes - 4) return printable(start_of(token, shown_bytes));
    constexpr std::size_t half = shown_bytes / 2;
    return printable(start_of(end_of(token, token.size() - difference + half), shown_bytes));
}

std::string describe(std::string_view expected, std::string_view found, std::size_t difference,
                     std::size_t position) {
    if (expected.empty()) {
        return fmt::format("extra output after the answer: {}", shown(found));
    }
    const std::string place = position == 1 ? "" : fmt::format("token {}: ", position);
    const std::string ending = position == 1 ? "no output" : "the end of the output";
    return fmt::format("{}expected {}, found {}", place, shown(expected, difference),
                       found.empty() ? ending : shown(found, difference));
}

}  // namespace

Ruling compare_tokens(std::string_view answer, std::string_view output) {
    for (std::size_t position = 1;; ++position) {
        const std::string_view expected = take_token(answer);
        const std::string_view found = take_token(output);
        const auto [in_expected, in_found] = std::mismatch(
            expected.begin(), expected.end(), found.begin(), found.end(), same_but_for_case);
        if (in_expected != expected.end() || in_found != found.end()) {
            return {Verdict::wrong_answer,
                    describe(expected, found, in_found - found.begin(), position)};
        }
        if (expected.empty()) return {};
    }
}

}  // namespace grader
