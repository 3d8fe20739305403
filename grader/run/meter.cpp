#include "grader/run/meter.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

namespace grader {
namespace {

// A run that is always busy, yet is charged little CPU time, ends at this many wall limits.
constexpr double wall_backstop = 20;

// Between vfork and exec, a child shows its parent's memory as its own.
bool borrows_memory(const Process& child, const std::vector<Process>& processes) {
    const auto parent = std::ranges::find(processes, child.parent, &Process::id);
    return parent != processes.end() && parent->virtual_bytes == child.virtual_bytes &&
           parent->resident_bytes == child.resident_bytes;
}

std::int64_t memory_of(const std::vector<Process>& processes, std::int64_t limit) {
    const auto sum = [&](auto bytes_of) {
        std::int64_t total = 0;
        for (const Process& process : processes) {
            if (!borrows_memory(process, processes)) total += bytes_of(process);
        }
        return total;
    };
    const std::int64_t resident = sum([](const Process& one) { return one.resident_bytes; });
    // That counts a page once for each process that shares it, which matters only past the limit.
    return resident > limit && processes.size() > 1 ? sum(proportional_bytes) : resident;
}

// The wall limit is for programs that sleep or block. A loaded machine must not trip it.
bool is_out_of_wall_time(const std::vector<Process>& processes, double seconds, double limit,
                         double waited_before) {
    if (seconds <= limit) return false;
    if (seconds > wall_backstop * limit) return true;
    const Scheduling scheduling = scheduling_of(processes);
    const double waited = std::max(scheduling.seconds_waited_for_core - waited_before, 0.0);
    return !scheduling.busy && seconds - waited > limit;
}

double seconds_of(timeval time) {
    return time.tv_sec + time.tv_usec / 1e6;
}

}  // namespace

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

// A sample costs more on a machine with many processes, and gets at most about a tenth of a core.
// It gets less as a run goes on, when a few milliseconds more say little.
Clock::time_point sample_after(Clock::time_point began, Clock::time_point run_started) {
    using namespace std::chrono_literals;
    const Clock::duration wait = std::max(10 * (Clock::now() - began), (began - run_started) / 8);
    return began + std::clamp<Clock::duration>(wait, 2ms, 20ms);
}

std::int64_t size_of(int file) {
    struct stat status {};
    return fstat(file, &status) == 0 ? status.st_size : 0;
}

void cut_middle(std::string& errors) {
    if (errors.size() <= 2 * errors_kept) return;
    errors.replace(errors_kept, errors.size() - 2 * errors_kept, "\n...\n");
}

void Meter::discount(const Process& server) {
    discounted_ = server;
    discounted_wait_seconds_ = scheduling_of({server}).seconds_waited_for_core;
}

// Shared pages stay in memory when they leave every process's resident set.
std::int64_t Meter::hidden_shared_bytes(const std::vector<Process>& processes) {
    std::int64_t virtual_bytes = 0;
    for (const Process& process : processes) virtual_bytes += process.virtual_bytes;
    if (std::exchange(virtual_bytes_, virtual_bytes) != virtual_bytes) {
        std::map<std::int64_t, std::int64_t> extents;
        for (const Process& process : processes) {
            for (const auto& [inode, extent] : shared_mappings_of(process)) {
                extents[inode] = std::max({extents[inode], shared_extents_[inode], extent});
            }
        }
        shared_extents_ = std::move(extents);
    }
    std::int64_t hidden = 0;
    for (const auto& [inode, extent] : shared_extents_) hidden += extent;
    for (const Process& process : processes) {
        if (hidden > 0) hidden -= resident_shared_bytes(process);
    }
    return std::max<std::int64_t>(hidden, 0);
}

// The kernel forgets the time of a child whose parent ignores SIGCHLD. That shows as children which
// come and go while the parent's count of their page faults stands still.
bool Meter::drops_children(const std::vector<Process>& processes) {
    constexpr int most_dropped = 8;
    return std::ranges::any_of(processes, [&](const Process& parent) {
        Unawaited& seen = unawaited_[parent.id];
        if (seen.children_faults != parent.children_faults) seen = {parent.children_faults};
        int alive = 0;
        for (const Process& child : processes) {
            if (child.parent != parent.id) continue;
            seen.children.insert(child.id);
            ++alive;
        }
        const int gone = static_cast<int>(seen.children.size()) - alive;
        // The parent was read first, and may have waited for them since. Some kernels count
        // nothing.
        return std::min(gone, std::exchange(seen.gone, gone)) > most_dropped && parent.faults > 0;
    });
}

void Meter::add_sample(const std::vector<Process>& processes, double wall_seconds) {
    int threads = 0;
    for (Process process : processes) {
        if (process.id == discounted_.id) {
            process.cpu_seconds -= discounted_.cpu_seconds;
            process.children_cpu_seconds -= discounted_.children_cpu_seconds;
        }
        threads += process.threads;
        seen_cpu_seconds_[process.id] = process.cpu_seconds;
        // Catches children too short-lived for any sample to see.
        sampled_cpu_seconds_ =
            std::max(sampled_cpu_seconds_, process.cpu_seconds + process.children_cpu_seconds);
    }
    double seen = 0;
    for (const auto& [id, seconds] : seen_cpu_seconds_) seen += seconds;
    sampled_cpu_seconds_ = std::max(sampled_cpu_seconds_, seen);

    // Processes are read one after another, so a sum counts only when two samples bear it out.
    const std::int64_t bytes =
        memory_of(processes, limits_.memory_bytes) + hidden_shared_bytes(processes);
    peak_bytes_ = std::max(peak_bytes_, std::min(bytes, last_sample_bytes_));
    last_sample_bytes_ = bytes;

    too_many_ =
        std::ssize(processes) > max_processes || threads > max_threads || drops_children(processes);
    out_of_wall_time_ = is_out_of_wall_time(processes, wall_seconds, limits_.wall_seconds(),
                                            discounted_wait_seconds_);
}

void Meter::add_reaped(const rusage& used) {
    reaped_cpu_seconds_ += seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
    peak_bytes_ = std::max<std::int64_t>(peak_bytes_, used.ru_maxrss * 1024);
}

double Meter::cpu_seconds() const {
    return std::max(sampled_cpu_seconds_, reaped_cpu_seconds_);
}

Exceeded Meter::exceeded(std::int64_t output_bytes) const {
    const Exceeded amount = limits_.exceeded_by(output_bytes, peak_bytes_, cpu_seconds());
    if (amount != Exceeded::nothing) return amount;
    if (out_of_wall_time_) return Exceeded::wall_time;
    return too_many_ ? Exceeded::processes : Exceeded::nothing;
}

}  // namespace grader
