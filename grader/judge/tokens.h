// The default comparison of an output with the answer: the package format's default validator.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/verdict.h"

namespace grader {

// Where an output first parts from the answer.

// A place in a text, with a few lines around it in raw bytes.
struct Spot {
    // From 1. Columns count characters.
    std::size_t line = 0;
    std::size_t column = 0;
    std::string before;
    // From the place to the end of its token. Empty at the end of the text.
    std::string marked;
    std::string after;
};

Spot spot_at(std::string_view text, std::size_t offset);

struct Difference {
    Spot expected;
    Spot found;
};

// With the line and column in the output after its first line, unless the output differs from its
// very start.
std::string with_place(std::string message, const Difference* difference);

struct Comparison {
    bool case_sensitive = false;
    bool space_change_sensitive = false;
    // With either set, a number in the answer matches any number within either of them.
    std::optional<long double> absolute_tolerance;
    std::optional<long double> relative_tolerance;
};

// From flags such as {"float_tolerance", "1e-6"}. Throws std::runtime_error with the cause.
Comparison parse_comparison(const std::vector<std::string>& flags);

// AC if both hold the same tokens, else WA with the first difference. Tokens are runs of bytes
// between ASCII whitespace, and by default ASCII letters match in either case.
Outcome compare_tokens(std::string_view answer, std::string_view output,
                       const Comparison& comparison = {});

// Where that comparison first fails. In a long token, that is the first byte that differs.
std::optional<Difference> first_difference(std::string_view answer, std::string_view output,
                                           const Comparison& comparison = {});

}  // namespace grader
