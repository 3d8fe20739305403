// The messages between a Runner and its spawner, on a socket that keeps their boundaries. Each is a
// plain struct, then bytes of any length, with descriptors attached.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/os/fd.h"
#include "grader/run/usage.h"

namespace grader {

// The first message. Its bytes are the seccomp filter, if the kernel has seccomp.
struct Setup {
    // The filter allows a few calls only with this in an argument that they do not use, which
    // tells the spawner's own calls from a program's.
    std::uint64_t password = 0;
};

// Its bytes are the directory, the arguments and the environment, each ended by NUL. Its
// descriptors are stdin and stdout, for a server also stderr and its socket, and then the Landlock
// ruleset if the kernel has Landlock.
struct Request {
    Limits limits;
    std::size_t argument_count = 0;
    // A server gets a first Reply as soon as it has started.
    bool is_server = false;
};

inline constexpr std::size_t server_fds = 4;

// Its bytes are the program's stderr, or the cause if the spawner could not do its job.
struct Reply {
    Usage usage;
    bool failed = false;
    // In the first reply for a server, or for a program that may wait.
    pid_t group = 0;
};

template <typename Header>
struct Message {
    Header header;
    std::string bytes;
    std::vector<Fd> fds;
};

void send_packet(int socket, std::string_view packet, const std::vector<int>& fds);

// Returns an empty packet when the other side has gone.
std::string receive_packet(int socket, std::vector<Fd>& fds);

template <typename Header>
void send_message(int socket, const Header& header, std::string_view bytes,
                  const std::vector<int>& fds = {}) {
    send_packet(socket,
                std::string(reinterpret_cast<const char*>(&header), sizeof header).append(bytes),
                fds);
}

template <typename Header>
std::optional<Message<Header>> receive_message(int socket) {
    Message<Header> message;
    message.bytes = receive_packet(socket, message.fds);
    if (message.bytes.size() < sizeof(Header)) return std::nullopt;
    std::memcpy(&message.header, message.bytes.data(), sizeof(Header));
    message.bytes.erase(0, sizeof(Header));
    return message;
}

}  // namespace grader
