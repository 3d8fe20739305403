#include "grader/run/spawner.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <stdexcept>

#include "embedded/spawner_files.h"
#include "grader/os/files.h"
#include "grader/os/interrupt.h"
#include "grader/run/guards.h"

namespace grader {
namespace {

// The spawner is built into this binary and runs from memory, so there is nothing to install or to
// find, and no folder needs to allow execution.
Fd load_executable() {
    constexpr unsigned mfd_exec = 0x10;  // Kernels before 6.3 do not know it, and do not need it.
    int fd = memfd_create("spawner", MFD_CLOEXEC | mfd_exec);
    if (fd < 0 && errno == EINVAL) fd = memfd_create("spawner", MFD_CLOEXEC);
    const Fd file(checked(fd, "cannot load the spawner"));
    write_all(file.get(), spawner_files().begin()->second, "the spawner");
    // Above the standard descriptors, which are replaced before it is executed.
    return Fd(checked(fcntl(file.get(), F_DUPFD_CLOEXEC, 3), "cannot load the spawner"));
}

pid_t start_process(int socket) {
    static const Fd executable = load_executable();
    const std::string path = fmt::format("/proc/self/fd/{}", executable.get());
    std::string name = "sj-spawner";
    const std::array<char*, 2> arguments{name.data(), nullptr};
    const std::array<char*, 1> environment{nullptr};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    // A signal to the grader's process group must leave the spawner alive to clean up.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    pid_t pid = 0;
    const int error = posix_spawn(&pid, path.c_str(), &actions, &attributes, arguments.data(),
                                  environment.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(),
                                "cannot start the spawner (it needs /proc to be mounted)");
    }
    return pid;
}

void send_setup(int socket, pid_t spawner, bool feigns_chmod) {
    Setup setup;
    checked(getrandom(&setup.password, sizeof setup.password, 0), "getrandom");
    static std::mutex libseccomp;  // It has unguarded global state.
    const std::scoped_lock lock(libseccomp);
    send_message(socket, setup, make_syscall_filter(spawner, setup.password, feigns_chmod));
}

}  // namespace

Spawner::Spawner(bool feigns_chmod) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = Fd(ends[0]);
    pid_ = start_process(Fd(ends[1]).get());
    try {
        send_setup(socket(), pid_, feigns_chmod);
    } catch (...) {
        stop();
        throw;
    }
}

void Spawner::stop() {
    shutdown(socket(), SHUT_RDWR);
    while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

Prepared prepare(const Command& command) {
    std::vector<std::string> strings{command.directory.native()};
    strings.insert(strings.end(), command.arguments.begin(), command.arguments.end());
    strings.insert(strings.end(), command.environment.begin(), command.environment.end());
    const std::string path = std::string("PATH=") + system_path;
    for (const std::string_view setting : {path.c_str(), "LC_ALL=C.UTF-8"}) {
        const std::string_view name = setting.substr(0, setting.find('=') + 1);
        const auto sets_it = [&](const std::string& given) { return given.starts_with(name); };
        if (std::ranges::none_of(command.environment, sets_it)) strings.emplace_back(setting);
    }
    Prepared prepared{.command = command, .ruleset = make_ruleset(command)};
    for (const std::string& text : strings) prepared.strings.append(text.c_str()).push_back('\0');
    return prepared;
}

void send_request(int spawner, const Prepared& prepared, const Limits& limits,
                  std::vector<int> fds) {
    const Request request{.limits = limits,
                          .argument_count = prepared.command.arguments.size(),
                          .is_server = fds.size() == server_fds};
    if (prepared.ruleset) fds.push_back(prepared.ruleset.get());
    send_message(spawner, request, prepared.strings, fds);
}

Message<Reply> await_reply(int spawner) {
    std::array<pollfd, 2> watched{{{spawner, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
    while (watched[0].revents == 0) {
        poll(watched.data(), watched.size(), -1);
        throw_if_interrupted();
    }
    std::optional<Message<Reply>> reply = receive_message<Reply>(spawner);
    if (!reply) throw std::runtime_error("the spawner was killed in the middle of a run");
    if (reply->header.failed) throw std::runtime_error(reply->bytes);
    return std::move(*reply);
}

}  // namespace grader
