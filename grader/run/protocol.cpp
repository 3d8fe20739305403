#include "grader/run/protocol.h"

#include <sys/socket.h>

#include <stdexcept>

namespace grader {
namespace {

constexpr std::size_t max_packet_bytes = 128 << 10;
constexpr std::size_t max_fds = server_fds + 1;

struct alignas(cmsghdr) Control {
    std::array<char, CMSG_SPACE(max_fds * sizeof(int))> bytes{};
};

}  // namespace

void send_packet(int socket, std::string_view packet, const std::vector<int>& fds) {
    if (packet.size() > max_packet_bytes) throw std::length_error("a command is over 128 KiB long");
    iovec data{const_cast<char*>(packet.data()), packet.size()};
    Control control;
    msghdr message{.msg_iov = &data, .msg_iovlen = 1};
    if (!fds.empty()) {
        const std::size_t size = fds.size() * sizeof(int);
        message.msg_control = &control;
        message.msg_controllen = CMSG_SPACE(size);
        cmsghdr* rights = CMSG_FIRSTHDR(&message);
        *rights = {.cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
        std::memcpy(CMSG_DATA(rights), fds.data(), size);
    }
    checked(sendmsg(socket, &message, MSG_NOSIGNAL), "cannot reach the spawner");
}

std::string receive_packet(int socket, std::vector<Fd>& fds) {
    thread_local std::array<char, max_packet_bytes> buffer;
    iovec data{buffer.data(), buffer.size()};
    Control control;
    msghdr message{.msg_iov = &data,
                   .msg_iovlen = 1,
                   .msg_control = &control,
                   .msg_controllen = sizeof control};
    const ssize_t size = recvmsg(socket, &message, MSG_CMSG_CLOEXEC);
    if (size <= 0) return {};
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&message)) {
        std::array<int, max_fds + 1> received{};  // Padding leaves room for one more.
        const std::size_t bytes = rights->cmsg_len - CMSG_LEN(0);
        std::memcpy(received.data(), CMSG_DATA(rights), bytes);
        for (std::size_t i = 0; i < bytes / sizeof(int); ++i) fds.emplace_back(received[i]);
    }
    // A lost ruleset must not look like a kernel without Landlock.
    if ((message.msg_flags & MSG_CTRUNC) != 0) throw std::runtime_error("too many open files");
    return {buffer.data(), static_cast<std::size_t>(size)};
}

}  // namespace grader
