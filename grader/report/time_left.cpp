#include "grader/report/time_left.h"

#include <algorithm>
#include <array>

namespace grader {

std::size_t TimeLeft::done_at(double time) const {
    const auto later = std::partition_point(samples_.begin(), samples_.end(),
                                            [&](const Sample& each) { return each.time <= time; });
    return std::prev(later)->done;
}

std::optional<double> TimeLeft::update(double elapsed, std::size_t done, std::size_t total) {
    constexpr double settling_seconds = 3;
    if (done > samples_.back().done) samples_.push_back({elapsed, done});
    if (elapsed < settling_seconds || done >= total) return std::nullopt;

    const double third = elapsed / 3;
    const std::size_t first = done_at(third);
    const std::size_t second = done_at(2 * third);
    std::array amounts{first, second - first, done_at(elapsed) - second};
    std::sort(amounts.begin(), amounts.end());
    if (amounts[1] == 0) return std::nullopt;
    return third * static_cast<double>(total - done) / static_cast<double>(amounts[1]);
}

}  // namespace grader
