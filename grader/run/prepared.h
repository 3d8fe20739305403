// The grader's side of the talk with a spawner, for single runs and for servers alike.
#pragma once

#include "grader/run/execution.h"
#include "grader/run/protocol.h"

namespace grader {

// A command in the form that the spawner takes.
struct Prepared {
    Command command;
    std::string strings;
    Fd ruleset;
};

Prepared prepare(const Command& command);

// The descriptors become the program's 0, 1 and so on: two for a single run, four for a server.
void send_request(int spawner, const Prepared& prepared, const Limits& limits,
                  std::vector<int> fds);

// Throws if the spawner could not do its job, and Interrupted on Ctrl-C.
Message<Reply> await_reply(int spawner);

}  // namespace grader
