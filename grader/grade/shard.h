// Divides the cases of all solutions into fixed shares.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

namespace grader {

// Share `number` of `count`, from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

inline constexpr std::size_t most_shards = 1'000'000;

// From "I/N". Nothing unless 1 <= I <= N <= most_shards.
std::optional<Shard> parse_shard(std::string_view text);

// Depends only on the order of the solutions' paths and the number of cases. The sizes of any two
// shares differ by at most one case.
class ShardPlan {
public:
    ShardPlan(Shard shard, const std::vector<std::filesystem::path>& solutions,
              std::size_t case_count);

    // The indices of the solution's cases that are in this share, in order.
    std::vector<std::size_t> cases_of(std::size_t solution) const;

private:
    Shard shard_;
    std::size_t case_count_;
    // By the bytes of the paths, since a shell sorts what * matches by its locale.
    std::vector<std::size_t> ranks_;
    // Solutions of a lower rank are dealt out whole, and the others case by case.
    std::size_t first_split_ = 0;
};

}  // namespace grader
