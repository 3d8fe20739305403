// Runs commands under limits, in the sandbox.
//
// This is the way into the folder. Each job of the Pool (pool.h) has a Runner, which sends each
// Command to a small process of its own, the spawner (spawner.h, protocol.h). The spawner starts
// the program behind the guards of guards.h, measures it (meter.h), and replies with its Usage.
// dialogue.h joins two such runs by pipes, and server.h keeps one alive for many cases. Nothing
// here knows of verdicts.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/fd.h"
#include "grader/run/execution.h"

namespace grader {

// A program's standard input.

// Bytes in a sealed memory file: no run can change them, and /dev/stdin opens inside the sandbox.
// Any number of runs may share one Input, in turn or at once.
class Input {
public:
    explicit Input(std::string_view bytes = {});

    // What `fill` writes to the descriptor, for an input too large to hold twice.
    explicit Input(const std::function<void(int fd)>& fill);

    // A pipe, which only one run can read.
    explicit Input(Fd pipe) : file_(std::move(pipe)) {}

    // A descriptor with an offset of its own, at the start.
    Fd open() const;

private:
    Fd file_;
};

// Runs one command at a time, so each job has a Runner of its own. Its first run starts a spawner
// process, which ends with it.
class Runner {
public:
    Runner();
    ~Runner();

    // Returns when no process of the run is left. Throws if the run could not be set up, and
    // Interrupted on Ctrl-C.
    Execution run(const Command& command, const Input& input, const Limits& limits);

private:
    struct State;
    std::unique_ptr<State> state_;
};

// A sentence for each guard that this kernel lacks. Runs go ahead without it; callers warn.
std::vector<std::string> missing_guards();

}  // namespace grader
