#include "grader/os/nearest.h"

#include <algorithm>

#include "grader/os/text.h"

namespace grader {
namespace {

// The fewest insertions, deletions, changes and swaps that turn `a` into `b`.
std::size_t slips_between(std::string_view a, std::string_view b) {
    std::vector<std::vector<std::size_t>> slips(a.size() + 1,
                                                std::vector<std::size_t>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                slips[i][j] = i + j;
                continue;
            }
            slips[i][j] = std::min({slips[i - 1][j] + 1, slips[i][j - 1] + 1,
                                    slips[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                slips[i][j] = std::min(slips[i][j], slips[i - 2][j - 2] + 1);
            }
        }
    }
    return slips.back().back();
}

}  // namespace

std::string nearest_match(std::string_view word, const std::vector<std::string>& candidates) {
    // The comparison takes memory in the square of the length, and no one types a name this long.
    if (word.size() > 256) return "";
    const std::string lower = in_lower_case(std::string(word));
    std::size_t too_many = std::max<std::size_t>(1, word.size() / 4) + 1;
    std::string nearest;
    for (const std::string& candidate : candidates) {
        if (word.size() >= candidate.size() + too_many ||
            candidate.size() >= word.size() + too_many) {
            continue;
        }
        const std::size_t slips = slips_between(lower, in_lower_case(candidate));
        if (slips < too_many) {
            too_many = slips;
            nearest = candidate;
        }
    }
    return nearest;
}

}  // namespace grader
