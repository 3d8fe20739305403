// Estimates how long the rest of the work will take.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace grader {

// Work does not come evenly: a store answers thousands of cases at once, and a failure settles the
// rest of a solution's. So the pace is the median over the three thirds of the time so far, which
// leaves out a single burst or stall and counts those that keep coming.
class TimeLeft {
public:
    // Notes that `done` of `total` were done `elapsed` seconds after the start, and gives the
    // seconds left, or nothing while it cannot tell.
    std::optional<double> update(double elapsed, std::size_t done, std::size_t total);

private:
    struct Sample {
        double time;
        std::size_t done;
    };

    std::size_t done_at(double time) const;

    std::vector<Sample> samples_{{0, 0}};
};

}  // namespace grader
