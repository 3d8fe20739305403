// What /proc says about running processes.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

namespace grader {

struct Process {
    pid_t id = 0;
    pid_t parent = 0;
    int threads = 0;
    double cpu_seconds = 0;
    // Of the children that it has waited for.
    double children_cpu_seconds = 0;
    std::int64_t virtual_bytes = 0;
    std::int64_t resident_bytes = 0;
    // Page faults: its own, and those of the children that it has waited for.
    std::int64_t faults = 0;
    std::int64_t children_faults = 0;
};

std::vector<Process> processes_in_group(pid_t group);
std::vector<Process> own_children();

// Resident memory, with each shared page divided among its sharers. This is slow to find.
std::int64_t proportional_bytes(const Process& process);

// How far the process maps each piece of shared anonymous memory, by the piece's inode.
std::map<std::int64_t, std::int64_t> shared_mappings_of(const Process& process);

// The part of its resident memory that lies in such pieces, or in memory files.
std::int64_t resident_shared_bytes(const Process& process);

struct Scheduling {
    // Whether a thread is running, or waits only for a core or the disk.
    bool busy = false;
    double seconds_waited_for_core = 0;
    // Whether a thread waits on a pipe, and whether one sleeps for a set time. Both are false where
    // the kernel does not tell.
    bool waits_on_pipe = false;
    bool naps = false;
};

Scheduling scheduling_of(const std::vector<Process>& processes);

}  // namespace grader
