// Adds up what a run uses, from samples while it runs and from the kernel's totals as it ends.
#pragma once

#include <sys/resource.h>

#include <chrono>
#include <map>
#include <set>
#include <string>

#include "grader/run/processes.h"
#include "grader/run/usage.h"

namespace grader {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start);

// When to take the next sample, given when the one just taken began and when the run did.
Clock::time_point sample_after(Clock::time_point began, Clock::time_point run_started);

std::int64_t size_of(int file);

// This much of the start of stderr is kept, for compilers, and as much of the end, for crashes.
inline constexpr std::size_t errors_kept = 16 << 10;
void cut_middle(std::string& errors);

// Every figure is a lower bound, so that no race can charge a program for what it did not use. Only
// shared anonymous memory counts in full, since /proc does not tell how much of it is in use.
class Meter {
public:
    explicit Meter(const Limits& limits) : limits_(limits) {}

    // For one case of a server: the time that it has used so far is not this run's.
    void discount(const Process& server);

    void add_sample(const std::vector<Process>& processes, double wall_seconds);
    // For each process that the spawner reaps; this covers the children that it waited for.
    void add_reaped(const rusage& used);

    double cpu_seconds() const;
    std::int64_t memory_bytes() const { return peak_bytes_; }
    Exceeded exceeded(std::int64_t output_bytes) const;

private:
    // The children of a process that were seen since it last waited for one.
    struct Unawaited {
        std::int64_t children_faults = 0;
        std::set<pid_t> children;
        // How many of them had ended by the last sample.
        int gone = 0;
    };

    std::int64_t hidden_shared_bytes(const std::vector<Process>& processes);
    bool drops_children(const std::vector<Process>& processes);

    Limits limits_;
    Process discounted_;
    double discounted_wait_seconds_ = 0;
    // The last CPU time seen of each process, since the kernel forgets children that nobody awaits.
    std::map<pid_t, double> seen_cpu_seconds_;
    double sampled_cpu_seconds_ = 0;
    double reaped_cpu_seconds_ = 0;
    std::int64_t peak_bytes_ = 0;
    std::int64_t last_sample_bytes_ = 0;
    // The furthest that each piece of shared memory was mapped, when the run last had this size.
    std::map<std::int64_t, std::int64_t> shared_extents_;
    std::int64_t virtual_bytes_ = 0;
    std::map<pid_t, Unawaited> unawaited_;
    bool too_many_ = false;
    bool out_of_wall_time_ = false;
};

}  // namespace grader
