#include "grader/run/runner.h"

#include <poll.h>
#include <sys/mman.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>

#include "grader/os/interrupt.h"
#include "grader/run/landlock.h"
#include "grader/run/protocol.h"
#include "grader/run/spawner.h"
#include "grader/run/syscall_filter.h"

namespace grader {
namespace {

// A command in the form that the spawner takes.
struct Prepared {
    Command command;
    std::string strings;
    Fd ruleset;
};

// Enough for a solution, a checker, a generator and a reference that take turns.
constexpr std::size_t prepared_commands_kept = 4;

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

Message<Reply> await_reply(int socket) {
    std::array<pollfd, 2> watched{{{socket, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
    while (watched[0].revents == 0) {
        poll(watched.data(), watched.size(), -1);
        throw_if_interrupted();
    }
    std::optional<Message<Reply>> reply = receive_message<Reply>(socket);
    if (!reply) throw std::runtime_error("the spawner was killed in the middle of a run");
    if (reply->header.failed) throw std::runtime_error(reply->bytes);
    return std::move(*reply);
}

}  // namespace

struct Runner::State {
    explicit State(bool feigns_chmod) : spawner(feigns_chmod) {}

    Spawner spawner;
    std::deque<Prepared> recent;

    const Prepared& prepared(const Command& command) {
        const auto found = std::ranges::find(recent, command, &Prepared::command);
        if (found != recent.end()) {
            // A ruleset holds on to the folders as they were, and writable ones come and go.
            if (!command.writable.empty()) *found = prepare(command);
            return *found;
        }
        if (recent.size() == prepared_commands_kept) recent.pop_front();
        return recent.emplace_back(prepare(command));
    }
};

Runner::Runner() = default;
Runner::~Runner() = default;

Execution Runner::run(const Command& command, const Input& input, const Limits& limits) {
    throw_if_interrupted();
    // Held here during the run, so that an exception ends the spawner and the run with it.
    std::unique_ptr<State> state = state_ && !command.feigns_chmod
                                       ? std::move(state_)
                                       : std::make_unique<State>(command.feigns_chmod);
    const Prepared& prepared = state->prepared(command);
    const Fd in = input.open();
    const Fd out(checked(memfd_create("output", MFD_CLOEXEC), "memfd_create"));
    std::vector<int> fds{in.get(), out.get()};
    if (prepared.ruleset) fds.push_back(prepared.ruleset.get());

    const Request request{.limits = limits, .argument_count = command.arguments.size()};
    send_message(state->spawner.socket(), request, prepared.strings, fds);
    Message<Reply> reply = await_reply(state->spawner.socket());
    if (!command.feigns_chmod) state_ = std::move(state);

    lseek(out.get(), 0, SEEK_SET);
    return {.usage = reply.header.usage,
            .output = read_up_to(out.get(), limits.output_bytes, "a program's output"),
            .errors = std::move(reply.bytes)};
}

std::vector<std::string> missing_guards() {
    std::vector<std::string> missing;
    if (landlock_abi() == 0) {
        missing.emplace_back(
            "this kernel has no Landlock, so programs can read and write your files, the answers "
            "included");
    }
    if (!has_seccomp()) {
        missing.emplace_back(
            "this kernel has no seccomp filters, so programs can use the network and hide "
            "processes from the limits");
    }
    return missing;
}

}  // namespace grader
