// Random numbers that are the same on every machine and compiler.
#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace generator {

// SplitMix64. The standard library's distributions and shuffle differ between implementations.
// Never draw twice among the arguments of one call or the operands of one operator: the order of
// evaluation is the compiler's choice.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    // A stream of its own for each named or numbered case, so that adding one changes no other.
    Random(std::uint64_t seed, std::string_view name);
    Random(std::uint64_t seed, std::uint64_t number);

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }

    // From 0 to count - 1. Needs count > 0. No chance is off by more than 2^-32.
    int below(int count) {
        return static_cast<int>((next() >> 32) * static_cast<std::uint64_t>(count) >> 32);
    }

    // From min to max, both included. Needs min <= max.
    int between(int min, int max) { return min + below(max - min + 1); }

    // Like between, but each doubling of the distance from min is about equally likely.
    int mostly_small(int min, int max);

    bool one_in(int count) { return below(count) == 0; }

    // Needs at least one item.
    template <typename Items>
    auto pick(const Items& items) {
        return items[below(static_cast<int>(std::size(items)))];
    }

    template <typename Items>
    void shuffle(Items& items) {
        for (int count = static_cast<int>(std::size(items)); count > 1; --count) {
            std::swap(items[count - 1], items[below(count)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace generator
