// A rough reading of a source in any C-like language or Python, enough to look for accidents.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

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

}  // namespace grader
