// Adds up what a run uses, from samples while it runs and from the kernel's totals as it ends.
#pragma once

#include <sys/resource.h>

#include <map>

#include "grader/run/spawner/processes.h"
#include "grader/run/usage.h"

namespace grader {

// Every figure is a lower bound, so that no race can charge a program for what it did not use.
class Meter {
public:
    explicit Meter(const Limits& limits) : limits_(limits) {}

    void add_sample(const std::vector<Process>& processes, double wall_seconds);
    // For each process that the spawner reaps; this covers the children that it waited for.
    void add_reaped(const rusage& used);

    double cpu_seconds() const;
    std::int64_t memory_bytes() const { return peak_bytes_; }
    Exceeded exceeded(std::int64_t output_bytes) const;

private:
    Limits limits_;
    // The last CPU time seen of each process, since the kernel forgets children that nobody awaits.
    std::map<pid_t, double> seen_cpu_seconds_;
    double sampled_cpu_seconds_ = 0;
    double reaped_cpu_seconds_ = 0;
    std::int64_t peak_bytes_ = 0;
    std::int64_t last_sample_bytes_ = 0;
    bool too_many_ = false;
    bool out_of_wall_time_ = false;
};

}  // namespace grader
