#include "grader/grade/shard.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace grader {
namespace {

// A whole solution is compiled by only one shard. But with fewer than this for each, one slow
// solution would keep its shard busy long after the others.
constexpr std::size_t fewest_whole_solutions = 8;

// 0 unless the text is all digits.
std::size_t number_in(std::string_view text) {
    std::size_t number = 0;
    return std::from_chars(text.begin(), text.end(), number).ptr == text.end() ? number : 0;
}

}  // namespace

std::optional<Shard> parse_shard(std::string_view text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string_view::npos) return std::nullopt;
    const Shard shard{number_in(text.substr(0, slash)), number_in(text.substr(slash + 1))};
    const bool fits =
        1 <= shard.number && shard.number <= shard.count && shard.count <= most_shards;
    return fits ? std::optional(shard) : std::nullopt;
}

ShardPlan::ShardPlan(Shard shard, const std::vector<std::filesystem::path>& solutions,
                     std::size_t case_count)
    : shard_(shard), case_count_(case_count), ranks_(solutions.size()) {
    std::vector<std::size_t> order(solutions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return solutions[i].native(); });
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = rank;

    const std::size_t each = solutions.size() / shard.count;
    if (each >= fewest_whole_solutions) first_split_ = each * shard.count;
}

std::vector<std::size_t> ShardPlan::cases_of(std::size_t solution) const {
    const std::size_t rank = ranks_[solution];
    std::vector<std::size_t> cases;
    for (std::size_t index = 0; index < case_count_; ++index) {
        // Each solution starts one case further on, so that no shard gets the heaviest of them all.
        const std::size_t turn =
            rank < first_split_ ? rank : rank * case_count_ + (index + rank) % case_count_;
        if (turn % shard_.count == shard_.number - 1) cases.push_back(index);
    }
    return cases;
}

}  // namespace grader
