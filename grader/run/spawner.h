// The grader's handle on one spawner process. spawner/main.cpp tells what that process does.
#pragma once

#include <sys/types.h>

#include "grader/os/fd.h"
#include "grader/run/execution.h"
#include "grader/run/protocol.h"

namespace grader {

class Spawner {
public:
    explicit Spawner(bool feigns_chmod);
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;
    // Waits for the spawner, which first ends any run that is under way.
    ~Spawner() { stop(); }

    int socket() const { return socket_.get(); }

private:
    void stop();

    Fd socket_;
    pid_t pid_ = 0;
};

// The grader's side of the talk with a spawner, for single runs and for servers alike.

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
