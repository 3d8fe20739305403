// The two kinds of hint, and how both read messages. Each gives "" where it finds nothing.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/result.h"

namespace grader {

// A rough reading of a source in any C-like language or Python, enough to look for accidents.

struct StrippedSource {
    struct Literal {
        // Between the quotes, with escapes as they are written.
        std::string text;
        // Where its quotes stand in `code`.
        std::size_t at = 0;
    };

    // Without comments, without what #if makes conditional, and with "" for each literal.
    std::string code;
    std::vector<Literal> literals;

    // How often the identifier occurs in the code.
    int count(std::string_view name) const;
};

// Accepts any text.
StrippedSource strip_source(std::string_view source, bool is_python);

// The runs of letters, digits and underscores.
std::vector<std::string_view> identifiers_in(std::string_view text);

std::string hint_for_compile_error(const Result& submission, const StrippedSource& source);

// `run` is the case that decides the verdict.
std::string hint_for_run(const Result& submission, const Run& run, const StrippedSource& source);

// What the first pair of quotes after `lead` holds. gcc's quotes are curly.
std::string quoted_after(std::string_view text, std::string_view lead);

// The first identifier in `text` that the source uses, and that is among the space-separated
// `names`.
std::string used_name(std::string_view text, std::string_view names, const StrippedSource& source);

}  // namespace grader
