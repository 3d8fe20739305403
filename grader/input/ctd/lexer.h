// Splits a program into tokens.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "grader/input/ctd/value.h"

namespace grader::ctd {

struct Position {
    std::size_t line;
    std::size_t column;
};

Position position_in(std::string_view text, std::size_t offset);

// The digits at the start of the text, which loses them.
std::string_view take_digits(std::string_view& text);

struct Token {
    enum class Kind { end, symbol, name, number, string };  // A keyword is a symbol.

    Kind kind = Kind::end;
    std::size_t offset = 0;
    std::string_view text;
    Numeral numeral;
    std::string bytes;  // Of a string, with its escapes resolved.
};

// The first token from the offset on. Throws CtdError.
Token token_at(std::string_view program, std::size_t offset);

[[noreturn]] void refuse_at(std::string_view program, std::size_t offset, const std::string& cause);

}  // namespace grader::ctd
