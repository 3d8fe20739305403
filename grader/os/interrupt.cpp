#include "grader/os/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "grader/os/fd.h"

namespace grader {
namespace {

// How long an interrupted process has to end by itself.
constexpr std::chrono::seconds grace_period(2);

std::atomic<int> noted_signal = 0;
std::atomic<bool> may_die = false;

void note(int signal) {
    if (may_die) {
        // It is delivered as this handler returns.
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
    const int saved = errno;
    noted_signal = signal;
    eventfd_write(interrupt_fd(), 1);
    errno = saved;
}

// Ends a process that does not act on an interrupt, because a loop never looks for one or a thread
// is blocked. No child is left: each spawner ends its run when its socket to us closes.
void force_end_after_interrupt() {
    pollfd interrupt{interrupt_fd(), POLLIN, 0};
    while (noted_signal == 0) ::poll(&interrupt, 1, -1);
    std::this_thread::sleep_for(grace_period);
    const std::scoped_lock lock(leftovers().mutex);
    for (const std::filesystem::path& path : leftovers().paths) {
        std::error_code error;
        std::filesystem::remove_all(path, error);
        // Another thread may have been changing the folder, and now waits for the lock.
        if (error) std::filesystem::remove_all(path, error);
    }
    die_of({noted_signal});
}

}  // namespace

Leftovers& leftovers() {
    static auto* const all = new Leftovers;
    return *all;
}

int interrupt_fd() {
    static const int fd = checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
    return fd;
}

void catch_interrupts() {
    interrupt_fd();  // A handler may not be the first to call it.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) continue;  // As under nohup.
        action = {};
        action.sa_handler = note;
        sigaction(signal, &action, nullptr);
    }
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    std::thread(force_end_after_interrupt).detach();
}

void throw_if_interrupted() {
    if (const int signal = noted_signal) throw Interrupted{signal};
}

NothingToCleanUp::NothingToCleanUp() {
    may_die = true;
}

NothingToCleanUp::~NothingToCleanUp() {
    may_die = false;
}

void die_of(Interrupted interrupted) {
    std::signal(interrupted.signal, SIG_DFL);
    std::raise(interrupted.signal);
    std::_Exit(128 + interrupted.signal);
}

}  // namespace grader
