// A parsed program. It never changes, so threads can share it.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/input/ctd/pattern.h"
#include "grader/input/ctd/value.h"

namespace grader::ctd {

// Splits a program into tokens.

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

struct Expression {
    enum class Kind {
        number,
        string,
        variable,  // The operands are its index.
        length,
        negative,
        arithmetic,
        // The rest are tests.
        comparison,
        negation,
        both,
        either,
        at_end,
        next_among,
        unique,
        in_array,
    };

    Kind kind;
    std::size_t offset;  // In the program.
    std::vector<Expression> operands;
    std::string text;  // An operator, or the bytes of a string.
    Numeral numeral;
    std::size_t variable = 0;             // In Program::names.
    std::optional<std::size_t> constant;  // Its number among the values that use no variable.
    int height = 1;

    bool is_test() const { return kind >= Kind::comparison; }
};

enum class Notation { any, fixed, scientific };

struct Command {
    enum class Kind {
        space,
        newline,
        end_of_input,
        // The rest have arguments.
        integer,
        real,  // FLOATP has four arguments.
        string,
        regex,
        assertion,
        set,  // Variables and values alternate.
        unset,
        // The rest have a body.
        repeat,
        repeat_while,
        branch,
    };

    Kind kind;
    std::size_t offset;
    std::string_view text;  // Up to its closing parenthesis.
    std::vector<Expression> arguments;
    std::optional<Expression> target;  // Gets what was read, or a loop's count.
    Notation notation = Notation::any;
    const Pattern* pattern = nullptr;  // Unless it comes from a variable.
    std::vector<Command> separator;
    std::vector<Command> body;
    std::vector<Command> otherwise;
};

struct Name {
    std::string text;
    bool is_ever_set = false;
};

// The commands point into the text and the patterns.
struct Program {
    std::string text;
    std::vector<Command> commands;
    std::vector<Name> names;
    std::size_t constants = 0;
    Patterns patterns;
};

// Throws CtdError.
std::shared_ptr<const Program> parse(std::string_view text);

}  // namespace grader::ctd
