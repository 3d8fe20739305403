// Runs a solution and an interactor at once, each with the other's output as its input.
#pragma once

#include <string>

#include "grader/run/execution.h"

namespace grader {

struct Speaker {
    Command command;
    Limits limits;
};

struct Dialogue {
    // If both sides only waited, the solution was stopped as out of wall time.
    Execution solution;
    Execution interactor;
    bool interactor_ended_first = false;
    // The last lines, each after "<" if the interactor printed it and ">" if the solution did.
    std::string ending;
};

// Each side has a sandbox and limits of its own, and reads the end of its input only once the other
// has ended, or has closed its output and waits. If the interactor ends first with any code but
// `accepting_code`, the solution is stopped. Throws as Runner::run does.
Dialogue converse(const Speaker& solution, const Speaker& interactor, int accepting_code);

}  // namespace grader
