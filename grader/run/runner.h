// Runs commands under limits, in the sandbox.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grader/run/execution.h"
#include "grader/run/input.h"

namespace grader {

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
