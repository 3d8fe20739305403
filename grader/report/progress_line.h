// A line on a terminal that shows how far the work has come.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "grader/run/pool.h"

namespace grader {

// Estimates how long the rest of the work will take.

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

// Redraws `text()` ten times a second from a thread of its own, so that the work pays nothing for
// it, and erases it at the end. Unless `fd` is a smart terminal, it writes a plain line at each
// `plain_interval` instead, or nothing if there is none.
class ProgressLine {
public:
    ProgressLine(int fd, std::function<std::string()> text,
                 std::optional<std::chrono::milliseconds> plain_interval = std::nullopt);

private:
    std::jthread painter_;
};

// "[=====     ]  50%  3/6 solutions, 1 failed, 40 s left  a.cpp"
std::string describe_progress(const Progress& progress,
                              const std::vector<std::filesystem::path>& solutions,
                              std::size_t case_count,
                              std::optional<double> seconds_left = std::nullopt);

// The line of grading that starts now, with an estimate of the time left. In a log it is written
// every 10 s. `progress` and `solutions` must outlive it.
ProgressLine show_progress(int fd, const Progress& progress,
                           const std::vector<std::filesystem::path>& solutions,
                           std::size_t case_count);

}  // namespace grader
