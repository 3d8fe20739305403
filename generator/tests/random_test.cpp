// The random stream: pinned, in range and even.
#include "generator/random.h"

#include <gtest/gtest.h>

#include <map>
#include <set>
#include <string>
#include <vector>

namespace generator {
namespace random_test {

TEST(Random, IsSplitMix64) {
    Random random(0);
    EXPECT_EQ(random.next(), 0xE220A8397B1DCDAF);
    EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4);
}

TEST(Random, EveryCaseHasItsOwnStream) {
    std::set<std::uint64_t> draws;
    for (std::uint64_t seed = 0; seed < 50; ++seed) {
        for (std::uint64_t number = 0; number < 50; ++number) {
            Random numbered(seed, number);
            Random named(seed, std::to_string(number));
            draws.insert({numbered.next(), numbered.next(), named.next(), named.next()});
        }
    }
    EXPECT_EQ(draws.size(), 50U * 50 * 4);
}

TEST(Random, RangesIncludeBothEndsAndNothingElse) {
    Random random(1);
    std::set<int> even;
    std::set<int> skewed;
    for (int i = 0; i < 1000; ++i) {
        even.insert(random.between(-2, 2));
        skewed.insert(random.mostly_small(3, 8));
    }
    EXPECT_EQ(even, (std::set{-2, -1, 0, 1, 2}));
    EXPECT_EQ(skewed, (std::set{3, 4, 5, 6, 7, 8}));
    EXPECT_EQ(random.mostly_small(7, 7), 7);
}

TEST(Random, ShuffleGivesEveryOrderAsOften) {
    Random random(1);
    std::map<std::vector<int>, int> counts;
    for (int i = 0; i < 6000; ++i) {
        std::vector items{1, 2, 3};
        random.shuffle(items);
        ++counts[items];
    }
    EXPECT_EQ(counts.size(), 6U);
    for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 100);
}

}  // namespace random_test
}  // namespace generator
