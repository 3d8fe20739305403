#include "grader/run/spawner/supervise.h"

#include <poll.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>

#include "grader/run/meter.h"

namespace grader {
namespace {

using namespace std::chrono_literals;

// The grader meters each of a server's cases, so here its limits are only a backstop.
constexpr Clock::duration server_sampling = 100ms;

// The start and the end of stderr, and the size of all of it.
struct Errors {
    std::string kept;
    std::int64_t bytes = 0;
};

std::int64_t output_of(const Run& run, const Errors& errors) {
    return size_of(run.output) + (run.limits.counts_errors ? errors.bytes : 0);
}

// Returns whether there was anything to read.
bool read_errors(const Run& run, Errors& errors) {
    std::array<char, errors_kept> buffer;
    const ssize_t count = read(run.errors.get(), buffer.data(), buffer.size());
    if (count <= 0) return false;
    errors.bytes += count;
    cut_middle(errors.kept.append(buffer.data(), count));
    return true;
}

// Reaps orphans as they end. The leader is left a zombie, which keeps its group's id from reuse.
bool leader_has_ended(const Run& run, int child_ended, Meter& meter) {
    signalfd_siginfo ignored;
    if (read(child_ended, &ignored, sizeof ignored) < 0) return false;
    for (;;) {
        siginfo_t child{};
        waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL);
        if (child.si_pid == 0 || child.si_pid == run.leader) return child.si_pid == run.leader;
        rusage used{};
        wait4(child.si_pid, nullptr, __WALL, &used);
        meter.add_reaped(used);
    }
}

// Returns false if the grader hung up first.
bool watch(const Run& run, int grader_socket, int child_ended, Meter& meter, Errors& errors) {
    Clock::time_point next_sample = run.started + (run.is_server ? server_sampling : 2ms);
    for (;;) {
        std::array<pollfd, 3> watched{
            {{grader_socket, POLLIN, 0}, {run.errors.get(), POLLIN, 0}, {child_ended, POLLIN, 0}}};
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_sample - Clock::now());
        poll(watched.data(), watched.size(), static_cast<int>(std::max(wait, 0ms).count()));
        if (watched[0].revents != 0) return false;
        if (watched[1].revents != 0) read_errors(run, errors);
        if (watched[2].revents != 0 && leader_has_ended(run, child_ended, meter)) return true;

        const Clock::time_point now = Clock::now();
        if (now < next_sample) continue;
        meter.add_sample(processes_in_group(run.leader), seconds_since(run.started));
        if (meter.exceeded(output_of(run, errors)) != Exceeded::nothing) return true;
        next_sample = run.is_server ? now + server_sampling : sample_after(now, run.started);
    }
}

// Kills and reaps every process of the run, and returns the leader's wait status.
int end_run(const Run& run, Meter& meter) {
    const auto kill_now = [&](pid_t target) { syscall(SYS_kill, target, SIGKILL, run.password); };
    const auto reap = [&](pid_t target, int* status, int options) {
        rusage used{};
        const pid_t reaped = wait4(target, status, options | __WALL, &used);
        if (reaped > 0) meter.add_reaped(used);
        return reaped;
    };
    kill_now(-run.leader);
    int status = 0;
    reap(run.leader, &status, 0);
    for (pid_t reaped = 0; (reaped = reap(-1, nullptr, WNOHANG)) >= 0;) {
        if (reaped > 0) continue;
        // Without seccomp, a process can leave the group. It still ends up as our child.
        for (const Process& orphan : own_children()) kill_now(orphan.id);
        reap(-1, nullptr, 0);
    }
    return status;
}

}  // namespace

std::optional<Ended> supervise(const Run& run, int grader_socket, int child_ended) {
    Meter meter(run.limits);
    Errors errors;
    const bool wanted = watch(run, grader_socket, child_ended, meter, errors);
    const double wall_seconds = seconds_since(run.started);
    const int status = end_run(run, meter);
    if (!wanted) return std::nullopt;

    while (read_errors(run, errors)) continue;
    return Ended{.usage = {.exceeded = meter.exceeded(output_of(run, errors)),
                           .exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                           .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                           .exec_error = run.exec_error,
                           .cpu_ms = 1000 * meter.cpu_seconds(),
                           .wall_ms = 1000 * wall_seconds,
                           .memory_kib = meter.memory_bytes() / 1024},
                 .errors = std::move(errors.kept)};
}

}  // namespace grader
