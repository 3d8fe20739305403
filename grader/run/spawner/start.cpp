#include "grader/run/spawner/start.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

namespace grader {
namespace {

// What the child needs, made beforehand: it shares our memory until it executes, so it must not
// allocate. The sharing is also how it tells us of a failure.
struct Launch {
    const char* directory = nullptr;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    // The program's 0, 1 and so on.
    std::vector<int> descriptors;
    int ruleset = -1;

    const char* volatile failed_step = nullptr;
    volatile int error = 0;
};

Launch unpack(Message<Request>& request) {
    const std::size_t given = request.header.is_server ? server_fds : 2;
    Launch launch{.directory = request.bytes.data(),
                  .ruleset = request.fds.size() > given ? request.fds[given].get() : -1};
    for (std::size_t i = 0; i < given; ++i) launch.descriptors.push_back(request.fds.at(i).get());
    std::string& strings = request.bytes;
    for (std::size_t at = strings.find('\0') + 1; at < strings.size();
         at = strings.find('\0', at) + 1) {
        const bool is_argument = launch.arguments.size() < request.header.argument_count;
        (is_argument ? launch.arguments : launch.environment).push_back(&strings[at]);
    }
    launch.arguments.push_back(nullptr);
    launch.environment.push_back(nullptr);
    return launch;
}

// Only the soft limit, since solutions often raise it. The stack counts as memory all the same.
bool set_stack_size(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::min(bytes, limit.rlim_max);
    return setrlimit(RLIMIT_STACK, &limit) == 0;
}

[[noreturn]] void become_program(Launch& launch, const Run& run) {
    const auto step = [&](const char* name, bool done) {
        if (done) return;
        launch.error = errno;
        launch.failed_step = name;
        _exit(127);
    };
    sigset_t no_signals;
    sigemptyset(&no_signals);

    step("unblock signals", sigprocmask(SIG_SETMASK, &no_signals, nullptr) == 0);
    step("make a process group", syscall(SYS_setpgid, 0, 0, run.password) == 0);
    step("tie the program to the spawner", prctl(PR_SET_PDEATHSIG, SIGKILL) == 0);
    // So that it knows when a case has left a process behind.
    if (run.is_server) step("make a subreaper", prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    // The spawner's own descriptors are 0 to 3, so none of these is overwritten before its turn.
    int number = 0;
    for (const int fd : launch.descriptors) step("redirect a descriptor", dup2(fd, number++) >= 0);
    step("enter the working folder", chdir(launch.directory) == 0);
    // There is no limit on address space: it breaks Java and Node, and turns MLE into a crash.
    step("limit the stack", set_stack_size(run.limits.stack_size()));
    // One byte over, so that too much output shows in the size even if SIGXFSZ is ignored.
    step("limit file sizes", lower_limit(RLIMIT_FSIZE, run.limits.output_bytes + 1));
    // Only a backstop: this limit is coarse, and under load it fires early.
    step("limit CPU time",
         lower_limit(RLIMIT_CPU, static_cast<std::uint64_t>(2 * run.limits.cpu_seconds) + 5));
    if (launch.ruleset >= 0) {
        step("enter the sandbox", syscall(SYS_landlock_restrict_self, launch.ruleset, 0) == 0);
    }
    execve(launch.arguments[0], launch.arguments.data(), launch.environment.data());
    launch.error = errno;
    _exit(127);
}

[[gnu::noinline]] pid_t spawn(Launch& launch, const Run& run) {
    const pid_t pid = vfork();
    if (pid == 0) become_program(launch, run);
    return pid;
}

// These errors of execve come from the machine, and say nothing of the program.
bool is_shortage(int error) {
    return error == ENOMEM || error == EAGAIN || error == EMFILE || error == ENFILE;
}

}  // namespace

bool lower_limit(int resource, std::uint64_t value) {
    const auto name = static_cast<__rlimit_resource>(resource);
    rlimit limit{value, value};
    if (setrlimit(name, &limit) == 0) return true;
    if (getrlimit(name, &limit) != 0) return false;
    limit.rlim_cur = limit.rlim_max;
    return setrlimit(name, &limit) == 0;
}

Run start(Message<Request>& request, std::uint64_t password) {
    Launch launch = unpack(request);
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
    Run run{.limits = request.header.limits,
            .started = Clock::now(),
            .output = request.fds.at(1).get(),
            .errors = Fd(ends[0]),
            .errors_writer = Fd(ends[1]),
            .password = password,
            .is_server = request.header.is_server};
    if (!run.is_server) launch.descriptors.push_back(run.errors_writer.get());
    checked(fcntl(run.errors.get(), F_SETFL, O_NONBLOCK), "pipe");

    run.leader = checked(spawn(launch, run), "cannot start a process");
    if (launch.failed_step != nullptr || is_shortage(launch.error)) {
        waitpid(run.leader, nullptr, 0);
        const std::string step = launch.failed_step != nullptr ? launch.failed_step : "execute";
        throw std::system_error(launch.error, std::generic_category(),
                                launch.arguments[0] + (": cannot " + step));
    }
    run.exec_error = launch.error;
    return run;
}

}  // namespace grader
