// Runs a solution and an interactor at once, each with the other's output as its input.
#pragma once

#include <set>
#include <string>

#include "grader/run/execution.h"

namespace grader {

// A dialogue of fewer bytes is kept whole.
inline constexpr std::size_t kept_dialogue_bytes = 2 * kib;

struct Speaker {
    Command command;
    Limits limits;
};

struct Dialogue {
    Execution solution;
    Execution interactor;
    // Why the solution was stopped as out of wall time, if it was.
    std::string stall;
    // Whether the interactor ended without having read the end of its input. Then the way in which
    // the solution ended had no part in its reply.
    bool interactor_decided_alone = false;
    // It was stopped a while after the solution had failed, so its ending means nothing.
    bool interactor_was_cut_short = false;
    // The last lines, each after "<" if the interactor printed it and ">" if the solution did.
    std::string ending;
};

// Each side has a sandbox and limits of its own. As in problemtools, the interactor reads the end
// of its input only once the solution has ended. The solution reads it also when the interactor has
// closed its output and waits. If the interactor ends first with any code but the
// `accepting_codes`, the solution is stopped. docs/problem-types.md says whose time each wait is.
// Throws as Runner::run does.
Dialogue converse(const Speaker& solution, const Speaker& interactor,
                  const std::set<int>& accepting_codes);

}  // namespace grader
