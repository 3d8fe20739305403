// Does the one thing that its first argument names. Each is bounded, and so harmless unguarded.
// The "try-" modes print "done" if the kernel let them, and otherwise "denied".
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <functional>
#include <map>
#include <string>

namespace {

void burn(double seconds) {
    while (std::clock() < seconds * CLOCKS_PER_SEC) {
        for (int i = 0; i < 10000; ++i) asm volatile("");
    }
}

void touch(std::size_t mib) {
    volatile char* memory = static_cast<char*>(std::malloc(mib << 20));
    for (std::size_t i = 0; i < mib << 20; i += 4096) memory[i] = 1;
}

void in_children(int count, const std::function<void()>& work) {
    for (int i = 0; i < count; ++i) {
        if (fork() != 0) continue;
        work();
        _exit(0);
    }
    while (wait(nullptr) > 0) continue;
}

void say(bool done) {
    std::puts(done ? "done" : "denied");
}

}  // namespace

int main(int count, char** arguments) {
    alarm(60);
    const char* target = count > 2 ? arguments[2] : "0";
    const std::map<std::string, std::function<void()>> modes{
        {"burn", [&] { burn(std::atof(target)); }},
        {"burn-in-children", [] { in_children(4, [] { burn(0.1); }); }},
        {"burn-in-forgotten-children",
         [] {
             std::signal(SIGCHLD, SIG_IGN);
             for (int i = 0; i < 12; ++i) in_children(1, [] { burn(0.1); });
         }},
        {"touch", [&] { touch(std::atoi(target)); }},
        {"share-with-children",
         [] {
             touch(40);
             in_children(4, [] { usleep(200000); });
         }},
        {"many-children", [] { in_children(100, [] { sleep(5); }); }},
        {"print", [&] { std::fputs(std::string(std::atoi(target), 'x').c_str(), stdout); }},
        {"try-chmod", [&] { say(chmod(target, 0777) == 0); }},
        {"try-truncate", [&] { say(truncate(target, 0) == 0); }},
        {"try-unlink", [&] { say(unlink(target) == 0); }},
        {"try-read", [&] { say(open(target, O_RDONLY) >= 0); }},
        {"try-write", [&] { say(open(target, O_WRONLY | O_CREAT, 0600) >= 0); }},
        {"try-change-input", [] { say(write(open("/dev/stdin", O_WRONLY), "x", 1) == 1); }},
        {"try-socket", [] { say(socket(AF_UNIX, SOCK_STREAM, 0) >= 0); }},
        {"try-memfd", [] { say(memfd_create("hidden", 0) >= 0); }},
        {"try-leave-group",
         [] {
             in_children(1, [] {
                 say(setpgid(0, 0) == 0 || setsid() > 0);
                 std::fflush(stdout);
             });
         }},
        {"try-signal-parent", [] { say(kill(getppid(), 0) == 0); }},
        {"try-parent-limits",
         [] {
             rlimit limit{};
             say(prlimit(getppid(), RLIMIT_NOFILE, nullptr, &limit) == 0);
         }},
    };
    modes.at(arguments[1])();
}
