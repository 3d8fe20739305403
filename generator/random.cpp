// Random numbers that are the same on every machine and compiler.
#include "generator/random.h"

#include <algorithm>

namespace generator {
namespace {

// Scrambling both sides keeps nearby seeds and nearby numbers from sharing a stream.
std::uint64_t combine(std::uint64_t seed, std::uint64_t number) {
    return Random(Random(seed).next() ^ number).next();
}

}  // namespace

Random::Random(std::uint64_t seed, std::string_view name) : state_(combine(seed, name.size())) {
    for (const char letter : name) state_ = combine(state_, static_cast<unsigned char>(letter));
}

Random::Random(std::uint64_t seed, std::uint64_t number) : state_(combine(seed, number)) {}

int Random::mostly_small(int min, int max) {
    int doublings = 1;
    while ((max - min) >> doublings != 0) ++doublings;
    const long long reach = (1LL << between(1, doublings)) - 1;
    return between(min, static_cast<int>(std::min<long long>(max, min + reach)));
}

}  // namespace generator
