#include "grader/os/interrupt.h"

#include <sys/eventfd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "grader/os/fd.h"

namespace grader {
namespace {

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

}  // namespace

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
