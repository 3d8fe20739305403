// The fork server that is linked into every C and C++ program, and does nothing unless it is asked.
//
// It runs before any constructor, and each child returns from here to start the program as usual.
// It has no global symbol and calls no library, since a solution may well define its own `read` or
// `fork`. And it keeps its data out of the children, so that one which reads memory that it has not
// set sees nothing of earlier cases.
#if defined(__x86_64__) || defined(__aarch64__)

#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <csignal>

#include "grader/warm/fork_server/request.h"

namespace {

constexpr int grader_socket = 3;
// Children share their addresses, so a new server now and then lets a fault meet other ones.
constexpr int cases_per_server = 2000;

[[gnu::always_inline]] inline long call(long number, long a = 0, long b = 0, long c = 0, long d = 0,
                                        long e = 0) {
#ifdef __x86_64__
    register long r10 asm("r10") = d;
    register long r8 asm("r8") = e;
    register long r9 asm("r9") = 0;
    asm volatile("syscall"
                 : "+a"(number)
                 : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                 : "rcx", "r11", "memory");
    return number;
#else
    register long x8 asm("x8") = number;
    register long x0 asm("x0") = a;
    register long x1 asm("x1") = b;
    register long x2 asm("x2") = c;
    register long x3 asm("x3") = d;
    register long x4 asm("x4") = e;
    register long x5 asm("x5") = 0;
    asm volatile("svc 0"
                 : "+r"(x0)
                 : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                 : "memory");
    return x0;
#endif
}

long address(const void* pointer) {
    return reinterpret_cast<long>(pointer);
}

struct Scratch {
    long thread_id_address;
    int status;
    rusage used;
    char line[128];  // NOLINT(modernize-avoid-c-arrays): nothing of a library may be called.
};

[[gnu::always_inline]] inline char* prepend(char* text, long number, char separator) {
    *--text = separator;
    do {
        *--text = static_cast<char>('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return text;
}

[[gnu::always_inline]] inline void report(Scratch& scratch, bool reusable) {
    const rusage& used = scratch.used;
    const long microseconds = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1'000'000 +
                              used.ru_utime.tv_usec + used.ru_stime.tv_usec;
    char* const end = scratch.line + sizeof scratch.line;
    char* text = prepend(end, reusable ? 1 : 0, '\n');
    text = prepend(text, used.ru_maxrss, ' ');
    text = prepend(text, microseconds, ' ');
    text = prepend(text, WIFSIGNALED(scratch.status) ? WTERMSIG(scratch.status) : 0, ' ');
    text = prepend(text, WIFEXITED(scratch.status) ? WEXITSTATUS(scratch.status) : 0, ' ');
    call(SYS_write, grader_socket, address(text), end - text);
}

// Returns in each child.
[[gnu::noinline]] void serve() {
    const long page =
        call(SYS_mmap, 0, sizeof(Scratch), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (call(SYS_madvise, page, sizeof(Scratch), MADV_DONTFORK) != 0) call(SYS_exit_group, 1);
    Scratch& scratch = *reinterpret_cast<Scratch*>(page);  // NOLINT(performance-no-int-to-ptr)
    // Where libc keeps the thread's id, which fork would bring up to date.
    call(SYS_prctl, PR_GET_TID_ADDRESS, address(&scratch.thread_id_address));
    const long id = scratch.thread_id_address;

    call(SYS_write, grader_socket, address("ready\n"), 6);
    for (int cases = 1; call(SYS_read, grader_socket, address(scratch.line), 1) == 1; ++cases) {
        // The two architectures take the address in different places, and ignore the other.
        const long child =
            call(SYS_clone, SIGCHLD | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID, 0, 0, id, id);
        if (child == 0) {
            call(SYS_close, grader_socket);
            call(SYS_prctl, PR_SET_PDEATHSIG, SIGKILL);
            return;
        }
        const bool ended = child > 0 && call(SYS_wait4, child, address(&scratch.status), 0,
                                             address(&scratch.used)) == child;
        const bool left_processes = call(SYS_wait4, -1, 0, WNOHANG | __WALL) >= 0;
        if (ended && !left_processes) {
            report(scratch, cases < cases_per_server);
        } else {
            call(SYS_write, grader_socket, address("cold\n"), 5);
        }
    }
    call(SYS_exit_group, 0);
}

void serve_if_asked(int /*count*/, char** /*arguments*/, char** environment) {
    const char* given = *environment;
    if (given == nullptr) return;
    for (const char* wanted = grader::fork_server_request; *wanted != '\0'; ++wanted) {
        if (*given++ != *wanted) return;
    }
    // The solution gets the environment of a cold run.
    for (char* volatile* each = environment; *each != nullptr; ++each) each[0] = each[1];
    serve();
}

[[gnu::used, gnu::section(".preinit_array")]] void (*hook)(int, char**, char**) = serve_if_asked;

}  // namespace

#endif
