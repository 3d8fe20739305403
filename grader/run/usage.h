// Limits on a run, and what it used. These are plain data, since they cross to the spawner.
#pragma once

#include <cstdint>

namespace grader {

// Where several limits are exceeded, the first of these is reported.
enum class Exceeded { nothing, output, memory, cpu_time, wall_time, processes };

// Each covers the whole process tree.
struct Limits {
    double cpu_seconds = 1;
    // Resident memory.
    std::int64_t memory_bytes = 128 << 20;
    // Standard output, and each file that the program may write.
    std::int64_t output_bytes = 8 << 20;
    // 0 stands for memory_bytes.
    std::int64_t stack_bytes = 0;
    // Whether stderr counts as output.
    bool counts_errors = false;
    // For a side of a dialogue. Whoever runs the two sides keeps their wall time.
    bool may_wait = false;
    // Its output goes nowhere, and so passes no limit.
    bool discards_output = false;

    constexpr std::int64_t stack_size() const {
        return stack_bytes > 0 ? stack_bytes : memory_bytes;
    }

    // Time spent waiting for a core does not count against this.
    constexpr double wall_seconds() const {
        return may_wait ? 10 * cpu_seconds + 600 : 2 * cpu_seconds + 1;
    }

    constexpr Exceeded exceeded_by(std::int64_t output, std::int64_t memory, double cpu) const {
        if (output > output_bytes) return Exceeded::output;
        if (memory > memory_bytes) return Exceeded::memory;
        return cpu > cpu_seconds ? Exceeded::cpu_time : Exceeded::nothing;
    }
};

inline constexpr int max_processes = 64;
inline constexpr int max_threads = 1024;

struct Usage {
    Exceeded exceeded = Exceeded::nothing;
    int exit_code = 0;
    // The signal that ended the program, or 0.
    int signal = 0;
    // The errno of execve if the program could not start, as when a script's interpreter is
    // missing.
    int exec_error = 0;
    double cpu_ms = 0;
    double wall_ms = 0;
    std::int64_t memory_kib = 0;
};

}  // namespace grader
