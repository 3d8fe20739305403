// Numbers in inputs, and the chance that varies them. Both are the same on every machine.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace grader::vary {

// A decimal is held as a whole number of its last places.
using Number = std::int64_t;

inline constexpr Number greatest_number = 1'000'000'000'000'000'000;

// How many digits follow the point.
int places_of(std::string_view token);

// Nothing for a word, a number beyond the greatest, or one with a leading zero or more places.
std::optional<Number> number_of(std::string_view token, int places = 0);

// With `pads`, zeros at the end of the fraction stay.
std::string token_of(Number number, int places = 0, bool pads = false);

Number power_of_ten(int exponent);

// What setters choose as bounds, from 0 up: 1 to 10, 5,000, 2^31 - 1 and so on.
const std::vector<Number>& round_numbers();

// The standard fixes this engine's numbers, though not those of its distributions or its shuffle.
class Chance {
public:
    Chance(std::uint64_t seed, std::uint64_t stream)
        : engine_(seed * 0x9E3779B97F4A7C15 + stream) {}

    std::size_t below(std::size_t count) { return engine_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    Number between(Number least, Number most) {
        return most <= least ? least : least + static_cast<Number>(below(most - least + 1));
    }
    auto& among(auto& items) { return items[below(std::size(items))]; }
    void shuffle(auto& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace grader::vary
