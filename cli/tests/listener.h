// A port on loopback, for a program in the sandbox to try to reach.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>

#include "grader/os/fd.h"

namespace cli {

struct Listener {
    grader::Fd fd{grader::checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket")};
    int port = 0;

    Listener() {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        grader::checked(bind(fd.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
        grader::checked(listen(fd.get(), 1), "listen");
        getsockname(fd.get(), reinterpret_cast<sockaddr*>(&address), &size);
        port = ntohs(address.sin_port);
    }
};

}  // namespace cli
