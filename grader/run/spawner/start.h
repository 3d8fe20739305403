// Starts one program inside its limits and its sandbox.
#pragma once

#include <sys/types.h>

#include "grader/run/meter.h"
#include "grader/run/protocol.h"

namespace grader {

struct Run {
    // The program's process, whose id is also that of the run's process group.
    pid_t leader = 0;
    Limits limits;
    Clock::time_point started;
    int exec_error = 0;
    int output = -1;
    Fd errors;
    // Kept open, so that the program's exit wakes the spawner once and not twice.
    Fd errors_writer;
    std::uint64_t password = 0;
    bool is_server = false;
};

// Throws if a guard could not be set up: the program never runs without it.
Run start(Message<Request>& request, std::uint64_t password);

// Sets both the soft and the hard limit, as near to `value` as the present hard limit allows.
bool lower_limit(int resource, std::uint64_t value);

}  // namespace grader
