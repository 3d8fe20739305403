// Numbers in inputs, and the chance that draws them. Both are the same on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <vector>

namespace grader::model {

// A decimal is held as a whole number of its last places.
__extension__ using Number = __int128;

constexpr Number power_of(Number base, int exponent) {
    return exponent == 0 ? 1 : base * power_of(base, exponent - 1);
}

// Anything longer is a word of digits.
inline constexpr Number greatest_number = power_of(10, 36);

// How many digits follow the point.
int places_of(std::string_view token);

// Nothing for a word, a number beyond the greatest, or one with a leading zero or more places.
std::optional<Number> number_of(std::string_view token, int places = 0);

// With `pads`, zeros at the end of the fraction stay.
std::string token_of(Number number, int places = 0, bool pads = false);

// What setters choose as bounds, from 0 up: 1 to 10, 5,000, 2^31 - 1 and so on.
const std::vector<Number>& round_numbers();

// The standard fixes this engine's numbers, though not those of its distributions or its shuffle.
class Chance {
public:
    Chance(std::uint64_t seed, std::uint64_t stream)
        : engine_(seed * 0x9E3779B97F4A7C15 + stream) {}

    std::uint64_t next() { return engine_(); }
    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Number between(Number least, Number most);
    auto& among(auto& items) { return items[below(std::size(items))]; }

    void shuffle(auto begin, auto end) {
        for (auto last = end; last - begin > 1; --last) {
            std::swap(last[-1], begin[below(last - begin)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace grader::model
