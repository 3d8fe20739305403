// Exact integers, exact floats and strings. What the language forbids throws Fault.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

namespace grader::ctd {

// The time and memory of one check. It runs in our own process, so no sandbox would stop it.

// Ends a check without blaming the input.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class Budget {
public:
    explicit Budget(double cpu_seconds);

    // A step is the work of one operation, or of one byte. Throws Fault or Interrupted.
    void spend(std::size_t steps) {
        steps_ += steps;
        if (steps_ > 20'000) check_clock();  // Reading the clock is a system call.
    }

    void hold(std::size_t bytes);  // Throws Fault.
    void release(std::size_t bytes) { held_ -= bytes; }

private:
    void check_clock();

    double seconds_;
    double start_;
    std::size_t steps_ = 0;
    std::size_t held_ = 0;
};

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

// The values under one name. A value without an index is one more element of the array.

// None, one integer of 64 bits, or any other as its text, such as "3,4".
using Index = std::variant<std::monostate, std::int64_t, std::string>;

// Such as "a[3,4]".
std::string element_name(const std::string& name, const Index& index);

class Variable {
public:
    const Value* find(const Index& index) const;
    std::vector<Index> indices() const;
    std::size_t size() const { return size_; }

    void set(const Index& index, const Value& value, Budget& budget);
    void clear(Budget& budget);
    bool contains(const Value& value, Budget& budget);

private:
    struct Hash {
        std::size_t operator()(const Index& index) const;
        std::size_t operator()(const Value& value) const { return hash_of(value); }
    };
    struct Same {
        bool operator()(const Value& left, const Value& right) const { return same(left, right); }
    };

    void hold(std::size_t bytes, Budget& budget);
    void release(std::size_t bytes, Budget& budget);
    void count(const Value& value, Budget& budget);

    // Most arrays are filled in order from 0 or 1, and need no hash table.
    std::optional<Value> plain_;
    std::vector<std::optional<Value>> row_;
    std::unordered_map<Index, Value, Hash> others_;

    // How often each value occurs. Kept from the first call of contains() on.
    std::unordered_map<Value, std::size_t, Hash, Same> counts_;
    std::size_t size_ = 0;
    std::size_t held_ = 0;
};

}  // namespace grader::ctd
