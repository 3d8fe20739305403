#include <algorithm>

#include "grader/input/checktestdata.h"
#include "grader/input/ctd/program.h"
#include "grader/os/text.h"

namespace grader::ctd {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// At most `most` bytes from the start of the text, while they are among the wanted.
std::string_view take_among(std::string_view& text, std::string_view wanted,
                            std::size_t most = std::string_view::npos) {
    const std::string_view start = text.substr(0, most);
    const std::string_view taken = start.substr(0, start.find_first_not_of(wanted));
    text.remove_prefix(taken.size());
    return taken;
}

Numeral take_literal(std::string_view& rest) {
    Numeral numeral{.whole = take_digits(rest)};
    numeral.is_float = !take_among(rest, ".", 1).empty();
    numeral.decimals = take_digits(rest);
    if (std::string_view after = rest; !take_among(after, "eE", 1).empty()) {
        take_among(after, "+-", 1);
        if (!take_digits(after).empty()) {
            numeral.is_float = true;
            numeral.exponent = rest.substr(1, rest.size() - after.size() - 1);
            rest = after;
        }
    }
    // The grammar has leading zeros only in floats.
    if (numeral.whole.size() > 1 && numeral.whole[0] == '0') numeral.is_float = true;
    return numeral;
}

// From after the opening quote, which is at the offset.
std::string take_string(std::string_view& rest, std::string_view program, std::size_t offset) {
    constexpr std::string_view escapes = "ntrb\"\\";
    constexpr std::string_view meanings = "\n\t\r\b\"\\";
    std::string bytes;
    while (take_among(rest, "\"", 1).empty()) {
        if (rest.empty()) refuse_at(program, offset, "this string has no closing quote");
        const char byte = rest.front();
        rest.remove_prefix(1);
        if (byte != '\\') {
            bytes += byte;
        } else if (const auto escape = take_among(rest, escapes, 1); !escape.empty()) {
            bytes += meanings[escapes.find(escape)];
        } else if (const std::string octal(take_among(rest, "01234567", 3)); !octal.empty()) {
            const int code = std::stoi(octal, nullptr, 8);
            if (code > 255) refuse_at(program, offset, "\\" + octal + " is more than a byte");
            bytes += static_cast<char>(code);
        } else if (take_among(rest, "\n", 1).empty()) {
            bytes += '\\';
        }
    }
    return bytes;
}

}  // namespace

Position position_in(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::size_t line_start = before.rfind('\n') + 1;
    return {1 + static_cast<std::size_t>(std::ranges::count(before, '\n')),
            offset - line_start + 1};
}

std::string_view take_digits(std::string_view& text) {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

Token token_at(std::string_view program, std::size_t offset) {
    std::string_view rest = program.substr(offset);
    while (!take_among(rest, " \t\r\n\f\v").empty() || rest.starts_with('#')) {
        if (rest.starts_with('#')) {
            rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
        }
    }
    Token token{.offset = program.size() - rest.size()};
    if (rest.empty()) return token;

    token.kind = Token::Kind::symbol;
    const std::string_view two = rest.substr(0, 2);
    if (rest[0] >= 'a' && rest[0] <= 'z') {
        token.kind = Token::Kind::name;
        take_among(rest, "abcdefghijklmnopqrstuvwxyz0123456789");
    } else if (two.find_first_of(decimal_digits) == (rest[0] == '.' ? 1 : 0)) {
        token.kind = Token::Kind::number;
        token.numeral = take_literal(rest);
    } else if (!take_among(rest, "\"", 1).empty()) {
        token.kind = Token::Kind::string;
        token.bytes = take_string(rest, program, token.offset);
    } else if (take_among(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ").empty()) {
        const bool is_pair = two.size() == 2 && two[1] != ' ' && contains("<= >= == != && ||", two);
        rest.remove_prefix(is_pair ? 2 : 1);
    }
    token.text = program.substr(token.offset, program.size() - rest.size() - token.offset);
    return token;
}

void refuse_at(std::string_view program, std::size_t offset, const std::string& cause) {
    const Position position = position_in(program, offset);
    throw CtdError(position.line, position.column, cause);
}

}  // namespace grader::ctd
