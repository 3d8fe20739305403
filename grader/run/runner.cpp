#include "grader/run/runner.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>

#include <algorithm>
#include <deque>

#include "grader/os/files.h"
#include "grader/os/interrupt.h"
#include "grader/run/guards.h"
#include "grader/run/spawner.h"

namespace grader {
namespace {

// Enough for a solution, a checker, a generator and a reference that take turns.
constexpr std::size_t prepared_commands_kept = 4;

}  // namespace

Input::Input(std::string_view bytes)
    : Input([&](int fd) { write_all(fd, bytes, "a program's input"); }) {}

Input::Input(const std::function<void(int fd)>& fill)
    : file_(checked(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING), "memfd_create")) {
    fill(file_.get());
    checked(fcntl(file_.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK),
            "cannot seal a program's input");
}

Fd Input::open() const {
    return open_to_read(fmt::format("/proc/self/fd/{}", file_.get()));
}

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
    const Fd out = limits.discards_output
                       ? Fd(checked(open("/dev/null", O_RDWR | O_CLOEXEC), "/dev/null"))
                       : memory_file("output");
    send_request(state->spawner.socket(), prepared, limits, {in.get(), out.get()});
    Message<Reply> reply = await_reply(state->spawner.socket());
    if (!command.feigns_chmod) state_ = std::move(state);

    return {.usage = reply.header.usage,
            .output = contents_of(out, limits.output_bytes),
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
