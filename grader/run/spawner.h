// The grader's handle on one spawner process. spawner/main.cpp tells what that process does.
#pragma once

#include <sys/types.h>

#include "grader/os/fd.h"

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

}  // namespace grader
