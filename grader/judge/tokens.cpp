#include "grader/judge/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <stdexcept>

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

// [+-]? (digits | digits. | digits? . digits) ([eE] [+-]? digits)?, so no hex, inf or nan.
bool is_number(std::string_view text) {
    const auto take = [&](std::string_view any_of) {
        const bool found = !text.empty() && any_of.find(text[0]) != std::string_view::npos;
        if (found) text.remove_prefix(1);
        return found;
    };
    const auto take_digits = [&] {
        const std::size_t before = text.size();
        while (!text.empty() && '0' <= text[0] && text[0] <= '9') text.remove_prefix(1);
        return text.size() < before;
    };
    take("+-");
    const bool has_whole = take_digits();
    const bool has_fraction = take(".") && take_digits();
    if (!has_whole && !has_fraction) return false;
    if (take("eE")) {
        take("+-");
        if (!take_digits()) return false;
    }
    return text.empty();
}

// Nothing for a number too large to hold, which can then match only as text.
std::optional<long double> number_in(std::string_view token) {
    if (!is_number(token)) return std::nullopt;
    const long double value = std::strtold(std::string(token).c_str(), nullptr);
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// Why two tokens that differ as text do not match as numbers either, as the end of a sentence.
// Nothing if they match.
std::optional<std::string> numeric_difference(std::string_view expected, std::string_view found,
                                              const Comparison& comparison) {
    if (!comparison.absolute_tolerance && !comparison.relative_tolerance) return "";
    const std::optional<long double> answer = number_in(expected);
    const std::optional<long double> output = number_in(found);
    if (!answer || !output) return "";
    const long double error = std::abs(*output - *answer);
    const long double allowed =
        std::max(comparison.absolute_tolerance.value_or(0),
                 comparison.relative_tolerance.value_or(0) * std::abs(*answer));
    // Reading decimals rounds them, which must not put 1.1 further than 0.1 from 1.
    const long double rounding = std::numeric_limits<long double>::epsilon() *
                                 (std::max(std::abs(*answer), std::abs(*output)) + allowed);
    if (error <= allowed + (allowed > 0 ? rounding : 0)) return std::nullopt;
    return fmt::format(" (off by {:.3g}, where {:.3g} is allowed)", error, allowed);
}

// A outcome, and for WA the places in the answer and the output that it is about.
struct Mismatch {
    Outcome outcome;
    const char* expected = nullptr;
    const char* found = nullptr;
};

// The first run of whitespace that differs, in texts that hold as many tokens.
Mismatch compare_spaces(std::string_view answer, std::string_view output) {
    const auto quoted = [](std::string_view spaces) {
        if (spaces.empty()) return std::string("none");
        std::string text = replaced(start_of(spaces, shown_bytes), "\n", "\\n");
        return '"' + printable(replaced(replaced(text, "\r", "\\r"), "\t", "\\t")) + '"';
    };
    const auto leading = [](std::string_view text) {
        return std::string_view(text.begin(), std::find_if_not(text.begin(), text.end(), is_space));
    };
    for (std::size_t position = 1;; ++position) {
        const std::string_view expected = leading(answer);
        const std::string_view found = leading(output);
        const bool at_end = take_token(answer).empty();
        take_token(output);
        if (expected != found) {
            const std::string place =
                at_end ? "at the end" : fmt::format("before token {}", position);
            return {{Verdict::wrong_answer, fmt::format("whitespace {}: expected {}, found {}",
                                                        place, quoted(expected), quoted(found))},
                    expected.data(),
                    found.data()};
        }
        if (at_end) return {};
    }
}

void set_tolerance(Comparison& comparison, const std::string& flag, const std::string& value) {
    const std::optional<long double> tolerance = number_in(value);
    if (!tolerance || *tolerance < 0) {
        throw std::runtime_error(fmt::format("{} needs a number, 0 or more, but found {}", flag,
                                             value.empty() ? "none" : "'" + shown(value) + "'"));
    }
    const auto set = [&](std::optional<long double>& slot) {
        if (slot) throw std::runtime_error(flag + " sets a tolerance that is already set");
        slot = tolerance;
    };
    if (flag != "float_relative_tolerance") set(comparison.absolute_tolerance);
    if (flag != "float_absolute_tolerance") set(comparison.relative_tolerance);
}

Mismatch first_mismatch(std::string_view answer, std::string_view output,
                        const Comparison& comparison) {
    if (answer == output) return {};
    const auto same = [exactly = comparison.case_sensitive](char a, char b) {
        return a == b || (!exactly && same_but_for_case(a, b));
    };
    std::string_view rest_of_answer = answer;
    std::string_view rest_of_output = output;
    for (std::size_t position = 1;; ++position) {
        const std::string_view expected = take_token(rest_of_answer);
        const std::string_view found = take_token(rest_of_output);
        const auto [in_expected, in_found] =
            std::mismatch(expected.begin(), expected.end(), found.begin(), found.end(), same);
        if (in_expected == expected.end() && in_found == found.end()) {
            if (expected.empty()) break;
        } else if (const auto difference = numeric_difference(expected, found, comparison)) {
            const bool is_long = std::max(expected.size(), found.size()) > shown_bytes;
            const std::size_t alike = is_long ? in_found - found.begin() : 0;
            return {{Verdict::wrong_answer,
                     describe(expected, found, in_found - found.begin(), position) + *difference},
                    expected.data() + alike,
                    found.data() + alike};
        }
    }
    return comparison.space_change_sensitive ? compare_spaces(answer, output) : Mismatch{};
}

}  // namespace

Spot spot_at(std::string_view text, std::size_t offset) {
    constexpr std::size_t near_bytes = 160;
    constexpr int near_lines = 3;
    while (offset > 0 && offset < text.size() && is_continuation(text[offset])) --offset;
    const std::string_view head = text.substr(0, offset);
    const std::string_view own_line = head.substr(head.rfind('\n') + 1);
    const std::string_view rest = text.substr(offset);
    const std::size_t length = std::min(rest.find_first_of(" \t\r\n", 1), rest.size());

    std::size_t start = offset - own_line.size();
    std::size_t end = length;
    for (int i = 0; i < near_lines; ++i) {
        start = start < 2 ? 0 : head.rfind('\n', start - 2) + 1;
        end = std::min(rest.find('\n', end + 1), rest.size());
    }
    return {.line = 1 + static_cast<std::size_t>(std::ranges::count(head, '\n')),
            .column = 1 + own_line.size() - std::ranges::count_if(own_line, is_continuation),
            .before = end_of(head.substr(start), near_bytes),
            .marked = start_of(rest.substr(0, length), near_bytes / 4),
            .after = start_of(rest.substr(length, end - length), near_bytes)};
}

std::string with_place(std::string message, const Difference* difference) {
    if (difference == nullptr || difference->found.line + difference->found.column == 2) {
        return message;
    }
    return message.insert(std::min(message.find('\n'), message.size()),
                          fmt::format(" (first difference at line {}, column {})",
                                      difference->found.line, difference->found.column));
}

Comparison parse_comparison(const std::vector<std::string>& flags) {
    Comparison comparison;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        const std::string& flag = flags[i];
        if (flag == "case_sensitive") {
            comparison.case_sensitive = true;
        } else if (flag == "space_change_sensitive") {
            comparison.space_change_sensitive = true;
        } else if (flag == "float_tolerance" || flag == "float_absolute_tolerance" ||
                   flag == "float_relative_tolerance") {
            set_tolerance(comparison, flag, ++i < flags.size() ? flags[i] : "");
        } else {
            throw std::runtime_error(
                fmt::format("the default output validator has no flag '{}'; it has case_sensitive, "
                            "space_change_sensitive, float_tolerance, float_absolute_tolerance and "
                            "float_relative_tolerance",
                            shown(flag)));
        }
    }
    return comparison;
}

Outcome compare_tokens(std::string_view answer, std::string_view output,
                       const Comparison& comparison) {
    return first_mismatch(answer, output, comparison).outcome;
}

std::optional<Difference> first_difference(std::string_view answer, std::string_view output,
                                           const Comparison& comparison) {
    const auto [outcome, expected, found] = first_mismatch(answer, output, comparison);
    if (outcome.verdict == Verdict::accepted) return std::nullopt;
    return Difference{spot_at(answer, expected - answer.data()),
                      spot_at(output, found - output.data())};
}

}  // namespace grader
