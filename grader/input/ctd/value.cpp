#include "grader/input/ctd/value.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/multiprecision/cpp_int.hpp>
#include <ctime>
#include <limits>
#include <numeric>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"

namespace grader::ctd {
namespace {

constexpr std::size_t most_mebibytes = 512;

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

// With what the containers and the allocator add.
constexpr std::size_t row_element_bytes = 64;
constexpr std::size_t table_element_bytes = 112;

}  // namespace

Budget::Budget(double cpu_seconds) : seconds_(cpu_seconds), start_(thread_seconds()) {}

void Budget::hold(std::size_t bytes) {
    held_ += bytes;
    if (held_ > most_mebibytes << 20) {
        throw Fault(fmt::format("the variables take more than {} MiB", most_mebibytes));
    }
}

void Budget::check_clock() {
    steps_ = 0;
    throw_if_interrupted();
    if (thread_seconds() - start_ > seconds_) {
        throw Fault(fmt::format("the check takes more than {:g} s of CPU time", seconds_));
    }
}

// Expression templates would only slow the compiler.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

struct Big {
    Integer numerator;
    Integer denominator;
    bool is_float;
};

namespace {

using BigPointer = std::shared_ptr<const Big>;
using Wide = __int128_t;

// One operation cannot be interrupted, and the slowest take time in the square of the length.
constexpr std::size_t most_bits = 1 << 20;
constexpr std::int64_t more_digits_than_fit = 315'654;

[[noreturn]] void refuse_number() {
    throw Fault("a number needs more than 315,000 digits");
}

bool is_string(const Value& value) {
    return std::holds_alternative<std::string_view>(value);
}

template <class Number>
bool fits(const Number& number) {
    constexpr std::int64_t most = std::numeric_limits<std::int64_t>::max();
    return -most <= number && number <= most;
}

std::size_t top_bit(const Integer& number) {
    return number == 0 ? 0 : msb(abs(number));
}

std::size_t top_bit(const Big& big) {
    return std::max(top_bit(big.numerator), top_bit(big.denominator));
}

std::optional<Ratio> as_ratio(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return Ratio{*integer, 1};
    if (const auto* ratio = std::get_if<Ratio>(&value)) return *ratio;
    return std::nullopt;
}

Big as_big(const Value& value) {
    if (is_string(value)) throw Fault(text_of(value) + " is a string, where a number is needed");
    const std::optional<Ratio> ratio = as_ratio(value);
    if (!ratio) return *std::get<BigPointer>(value);
    return {ratio->numerator, ratio->denominator, !is_integer(value)};
}

Value reduced(std::int64_t numerator, std::int64_t denominator, bool is_float) {
    if (!is_float) return numerator;
    const std::int64_t factor = std::gcd(numerator, denominator) * (denominator < 0 ? -1 : 1);
    return Ratio{numerator / factor, denominator / factor};
}

Value reduced(Big big) {
    if (big.denominator != 1) {
        // Boost's gcd is by far the slowest operation, so it gets only what two remainders leave.
        const Integer divisor = abs(big.denominator);
        const Integer rest = abs(big.numerator) % divisor;
        if (top_bit(rest) > most_bits / 8) throw Fault("a float needs more than 39,000 decimals");
        const Integer factor =
            (rest == 0 ? divisor : gcd(rest, divisor % rest)) * big.denominator.sign();
        big.numerator /= factor;
        big.denominator /= factor;
    }
    if (fits(big.numerator) && fits(big.denominator)) {
        return reduced(big.numerator.convert_to<std::int64_t>(),
                       big.denominator.convert_to<std::int64_t>(), big.is_float);
    }
    if (top_bit(big) >= most_bits) refuse_number();
    return std::make_shared<const Big>(std::move(big));
}

// The numerator and the denominator of a/b op c/d.
template <class Number>
std::pair<Number, Number> combine(char op, bool is_float, const Number& a, const Number& b,
                                  const Number& c, const Number& d) {
    if (op == '+') return {a * d + c * b, b * d};
    if (op == '-') return {a * d - c * b, b * d};
    if (op == '*') return {a * c, b * d};
    if (op == '%' && is_float) throw Fault("% takes only integers");
    if (c == 0) throw Fault("division by zero");
    if (is_float) return {a * d, b * c};
    return {op == '/' ? a / c : a % c, 1};
}

Value power(const Big& base, const Big& exponent) {
    if (exponent.is_float || exponent.numerator < 0 || top_bit(exponent.numerator) >= 64) {
        throw Fault("an exponent must be an integer from 0 to 2^64-1");
    }
    auto times = exponent.numerator.convert_to<std::uint64_t>();
    const std::size_t bits = top_bit(base);
    if (bits == 0 && times > 2) times = 2 - times % 2;  // The base is 0, 1 or -1.
    if (bits > 0 && times > most_bits / bits) refuse_number();
    const auto small = static_cast<unsigned>(times);
    return reduced({pow(base.numerator, small), pow(base.denominator, small), base.is_float});
}

// Cut to a size that is far too large for a Value, but safe to add to.
std::int64_t exponent_of(const Numeral& numeral) {
    std::int64_t size = 0;
    for (const char digit : numeral.exponent) {
        if (digit >= '0') size = std::min<std::int64_t>(size * 10 + (digit - '0'), 1LL << 50);
    }
    return numeral.exponent.starts_with('-') ? -size : size;
}

// The number is digits * 10^scale, with no zero at either end of the digits.
std::pair<std::string, std::int64_t> digits_and_scale(const Numeral& numeral) {
    std::string digits = std::string(numeral.whole).append(numeral.decimals);
    digits.erase(digits.find_last_not_of('0') + 1);
    const std::int64_t scale =
        exponent_of(numeral) + std::ssize(numeral.whole) - std::ssize(digits);
    digits.erase(0, digits.find_first_not_of('0'));
    return {digits, digits.empty() ? 0 : scale};
}

}  // namespace

Value value_of(const Numeral& numeral) {
    const int sign = numeral.negative ? -1 : 1;
    if (numeral.exponent.empty() && numeral.whole.size() + numeral.decimals.size() <= 18) {
        std::int64_t numerator = 0;
        std::int64_t denominator = 1;
        for (const char digit : numeral.whole) numerator = numerator * 10 + (digit - '0');
        for (const char digit : numeral.decimals) {
            numerator = numerator * 10 + (digit - '0');
            denominator *= 10;
        }
        return reduced(sign * numerator, denominator, numeral.is_float);
    }
    const auto [digits, scale] = digits_and_scale(numeral);
    if (std::max(std::ssize(digits), std::abs(scale)) >= more_digits_than_fit) refuse_number();
    Big big{digits.empty() ? 0 : Integer(digits.c_str()) * sign, 1, numeral.is_float};
    (scale < 0 ? big.denominator : big.numerator) *=
        pow(Integer(10), static_cast<unsigned>(std::abs(scale)));
    return reduced(std::move(big));
}

bool is_beyond_values(const Numeral& numeral) {
    if (exponent_of(numeral) + std::ssize(numeral.whole) < more_digits_than_fit) return false;
    const auto [digits, scale] = digits_and_scale(numeral);
    return std::ssize(digits) + scale >= more_digits_than_fit;
}

bool is_integer(const Value& value) {
    const auto* big = std::get_if<BigPointer>(&value);
    return big ? !(*big)->is_float : std::holds_alternative<std::int64_t>(value);
}

Value calculate(char op, const Value& left, const Value& right) {
    if (op == '^') return power(as_big(left), as_big(right));
    const bool is_float = !is_integer(left) || !is_integer(right);
    if (const auto a = as_ratio(left), b = as_ratio(right); a && b) {
        const auto [top, bottom] =
            combine<Wide>(op, is_float, a->numerator, a->denominator, b->numerator, b->denominator);
        if (fits(top) && fits(bottom)) return reduced(top, bottom, is_float);
    }
    const Big a = as_big(left);
    const Big b = as_big(right);
    auto [top, bottom] =
        combine(op, is_float, a.numerator, a.denominator, b.numerator, b.denominator);
    return reduced({std::move(top), std::move(bottom), is_float});
}

int compare(const Value& left, const Value& right) {
    if (const auto a = as_ratio(left), b = as_ratio(right); a && b) {
        const Wide gap = Wide{a->numerator} * b->denominator - Wide{b->numerator} * a->denominator;
        return (gap > 0) - (gap < 0);
    }
    if (is_string(left) && is_string(right)) {
        return std::get<std::string_view>(left).compare(std::get<std::string_view>(right));
    }
    const Big a = as_big(left);
    const Big b = as_big(right);
    return (a.numerator * b.denominator).compare(b.numerator * a.denominator);
}

bool same(const Value& left, const Value& right) {
    return is_string(left) == is_string(right) && compare(left, right) == 0;
}

std::size_t hash_of(const Value& value, std::size_t seed) {
    const auto add = [&seed](std::size_t part) {
        seed = (seed ^ part) * 0x9e3779b97f4a7c15;
        seed ^= seed >> 32;
    };
    if (const std::optional<Ratio> ratio = as_ratio(value)) {
        add(ratio->numerator);
        add(ratio->denominator);
    } else if (const auto* big = std::get_if<BigPointer>(&value)) {
        add(hash_value((*big)->numerator));
        add(hash_value((*big)->denominator));
    } else {
        add(std::hash<std::string_view>()(std::get<std::string_view>(value)));
    }
    return seed;
}

std::size_t size_of(const Value& value) {
    if (const auto* text = std::get_if<std::string_view>(&value)) return text->size();
    const auto* big = std::get_if<BigPointer>(&value);
    if (!big) return 0;
    const std::size_t limbs =
        (*big)->numerator.backend().capacity() + (*big)->denominator.backend().capacity();
    return sizeof(Big) + limbs * sizeof(boost::multiprecision::limb_type);
}

bool is_too_long_to_show(const Value& value) {
    const auto* big = std::get_if<BigPointer>(&value);
    return big && top_bit(**big) > 4096;
}

std::string text_of(const Value& value) {
    if (const auto* integer = std::get_if<std::int64_t>(&value)) return std::to_string(*integer);
    if (const auto* text = std::get_if<std::string_view>(&value)) {
        return '"' + printable(start_of(*text, 60)) + '"';
    }
    const Big big = as_big(value);
    if (is_too_long_to_show(value)) return fmt::format("a number of {} bits", top_bit(big) + 1);
    if (!big.is_float) return big.numerator.str();

    constexpr unsigned places = 40;
    const Integer scaled = abs(big.numerator) * pow(Integer(10), places);
    std::string text = fmt::format("{:0>{}}", (scaled / big.denominator).str(), places + 1);
    text.insert(text.size() - places, ".");
    if (scaled % big.denominator != 0) text += "...";
    while (text.ends_with('0') && !text.ends_with(".0")) text.pop_back();
    return big.numerator < 0 ? '-' + text : text;
}

std::string element_name(const std::string& name, const Index& index) {
    if (const auto* at = std::get_if<std::int64_t>(&index)) return fmt::format("{}[{}]", name, *at);
    if (const auto* at = std::get_if<std::string>(&index)) return fmt::format("{}[{}]", name, *at);
    return name;
}

// Neighbours in an array stay neighbours in the table, which spares the processor's cache.
std::size_t Variable::Hash::operator()(const Index& index) const {
    if (const auto* at = std::get_if<std::int64_t>(&index)) return *at;
    std::size_t before = 0;
    std::size_t part = 0;
    for (const char byte : std::get<std::string>(index)) {
        if (byte == ',') before = (before + part) * 1'000'003;
        part = byte == ',' ? 0 : part * 11 + (byte == '-' ? 11 : byte - '0' + 1);
    }
    return before + part;
}

const Value* Variable::find(const Index& index) const {
    if (std::holds_alternative<std::monostate>(index)) return plain_ ? &*plain_ : nullptr;
    const auto* at = std::get_if<std::int64_t>(&index);
    if (at && *at >= 0 && *at < std::ssize(row_) && row_[*at]) return &*row_[*at];
    const auto found = others_.find(index);
    return found == others_.end() ? nullptr : &found->second;
}

std::vector<Index> Variable::indices() const {
    std::vector<Index> all;
    all.reserve(size_);
    if (plain_) all.emplace_back();
    for (std::int64_t at = 0; at < std::ssize(row_); ++at) {
        if (row_[at]) all.emplace_back(at);
    }
    for (const auto& [index, value] : others_) all.push_back(index);
    return all;
}

void Variable::set(const Index& index, const Value& value, Budget& budget) {
    hold(size_of(value), budget);
    if (!counts_.empty()) count(value, budget);
    if (auto* old = const_cast<Value*>(find(index))) {
        if (!counts_.empty() && --counts_[*old] == 0) {
            counts_.erase(*old);
            release(table_element_bytes + size_of(*old), budget);
        }
        release(size_of(*old), budget);
        *old = value;
        return;
    }
    ++size_;
    const auto* at = std::get_if<std::int64_t>(&index);
    if (std::holds_alternative<std::monostate>(index)) {
        plain_ = value;
    } else if (at && *at >= 0 && *at <= std::ssize(row_) + 1) {
        while (std::ssize(row_) <= *at) {
            hold(row_element_bytes, budget);
            row_.emplace_back();
        }
        row_[*at] = value;
    } else {
        hold(table_element_bytes + (at ? 0 : std::get<std::string>(index).size()), budget);
        others_.emplace(index, value);
    }
}

void Variable::clear(Budget& budget) {
    budget.release(held_);
    *this = {};
}

bool Variable::contains(const Value& value, Budget& budget) {
    if (counts_.empty()) {
        for (const Index& index : indices()) count(*find(index), budget);
    }
    return counts_.contains(value);
}

void Variable::hold(std::size_t bytes, Budget& budget) {
    budget.hold(bytes);
    held_ += bytes;
}

void Variable::release(std::size_t bytes, Budget& budget) {
    budget.release(bytes);
    held_ -= bytes;
}

void Variable::count(const Value& value, Budget& budget) {
    budget.spend(1 + size_of(value));
    if (++counts_[value] == 1) hold(table_element_bytes + size_of(value), budget);
}

}  // namespace grader::ctd
