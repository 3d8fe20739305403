// Exact integers, exact floats and strings. What the language forbids throws Fault.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

namespace grader::ctd {

// A float in lowest terms, with a positive denominator.
struct Ratio {
    std::int64_t numerator;
    std::int64_t denominator;
};

// Holds only the integers and floats that need more than 64 bits, so each number has one form.
struct Big;

// The language cannot build a string, so each is a view of the program or of the input.
using Value = std::variant<std::int64_t, Ratio, std::shared_ptr<const Big>, std::string_view>;

// A number as it is written. The parts other than the exponent hold only digits.
struct Numeral {
    bool negative = false;
    bool is_float = false;
    std::string_view whole;
    std::string_view decimals;
    std::string_view exponent;
};

Value value_of(const Numeral& numeral);

// Whether it is further from zero than every Value, and so outside every range.
bool is_beyond_values(const Numeral& numeral);

bool is_integer(const Value& value);

// The operator is one of + - * / % ^.
Value calculate(char op, const Value& left, const Value& right);

// Negative, zero or positive.
int compare(const Value& left, const Value& right);

// 1 and 1.0 are the same. No string is the same as a number.
bool same(const Value& left, const Value& right);
std::size_t hash_of(const Value& value, std::size_t seed = 0);

// The bytes of a string or a Big, and 0 for the rest.
std::size_t size_of(const Value& value);

// Of a number that would be slow to write out, the text gives only the length.
bool is_too_long_to_show(const Value& value);
std::string text_of(const Value& value);

}  // namespace grader::ctd
