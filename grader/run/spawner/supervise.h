// Watches a run until it ends or passes a limit, and leaves nothing of it behind.
#pragma once

#include <optional>
#include <string>

#include "grader/run/spawner/start.h"

namespace grader {

struct Ended {
    Usage usage;
    std::string errors;
};

// `child_ended` is a signalfd for SIGCHLD. Returns nothing if the grader has hung up.
std::optional<Ended> supervise(const Run& run, int grader_socket, int child_ended);

}  // namespace grader
