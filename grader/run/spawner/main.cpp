// The spawner: a small process that starts and supervises programs for one job of the grader.
//
//     grader ── socket ── spawner ── vfork ── program ── its children
//                                             └── one process group ──┘
//
// The grader does not start programs itself, for three reasons. A child's peak memory starts at
// its parent's size, and the spawner is small. A seccomp filter is slow to install and free to
// inherit, so the spawner installs it once, on itself. And when the grader is killed, something
// must be left to end the run: the spawner sees the socket close, kills the group and exits.
//
// No program can leave its process group (the filter denies it), and orphans come to the spawner
// (it is a subreaper). So it can measure the whole run, and knows when nothing of it is left.
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>

#include <csignal>

#include "grader/run/spawner/start.h"
#include "grader/run/spawner/supervise.h"

namespace grader {
namespace {

constexpr int to_grader = STDIN_FILENO;

// Programs inherit descriptors and ignored signals, and must get none from whoever ran the grader.
void forget_inheritance() {
    if (syscall(SYS_close_range, 3, ~0U, 0) != 0) {
        for (int fd = 3; fd < 1024; ++fd) close(fd);
    }
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
}

// With no_new_privs, not even root gets its capabilities back by executing a program.
void drop_privileges() {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3};
    const std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(syscall(SYS_capset, &header, none.data()), "cannot drop capabilities");
    checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "cannot set no_new_privs");
}

void install_filter(std::string& instructions) {
    if (instructions.empty()) return;
    const sock_fprog filter{static_cast<unsigned short>(instructions.size() / sizeof(sock_filter)),
                            reinterpret_cast<sock_filter*>(instructions.data())};
    checked(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter), "cannot install the filter");
}

Fd watch_children() {
    checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot become a subreaper");
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    sigprocmask(SIG_SETMASK, &child, nullptr);
    return Fd(checked(signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd"));
}

void serve() {
    prctl(PR_SET_NAME, "sj-spawner");
    forget_inheritance();
    drop_privileges();
    // Unlike 0, a limit of 1 also keeps core dumps from a crash handler that reads them by pipe.
    lower_limit(RLIMIT_CORE, 1);
    lower_limit(RLIMIT_NOFILE, 1024);
    const Fd child_ended = watch_children();

    std::optional<Message<Setup>> setup = receive_message<Setup>(to_grader);
    if (!setup) return;
    install_filter(setup->bytes);

    while (std::optional<Message<Request>> request = receive_message<Request>(to_grader)) {
        const Run run = start(*request, setup->header.password);
        // With our copy of its output gone, a partner can tell when it closes that.
        if (run.limits.may_wait) dup2(request->fds[0].get(), request->fds[1].get());
        if (run.is_server || run.limits.may_wait) {
            send_message(to_grader, Reply{.group = run.leader}, "");
        }
        const std::optional<Ended> ended = supervise(run, to_grader, child_ended.get());
        if (!ended) return;
        send_message(to_grader, Reply{.usage = ended->usage}, ended->errors);
    }
}

}  // namespace
}  // namespace grader

int main() {
    try {
        grader::serve();
        return 0;
    } catch (const std::exception& error) {
        try {
            grader::send_message(grader::to_grader, grader::Reply{.failed = true}, error.what());
        } catch (const std::exception&) {
            return 2;  // The grader has gone, so there is no one to tell.
        }
        return 1;
    }
}
