// Prints what earlier runs may have left behind, and then ends as the input's first word says.
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>

namespace {

int runs = 0;

struct Global {
    Global() { std::printf("constructed %d\n", ++runs); }
    ~Global() { std::puts("destroyed"); }
} global;

int dive(int depth) {
    volatile char frame[1024] = {};
    return depth == 0 ? 0 : dive(depth - 1) + frame[depth % 1024];
}

}  // namespace

int main() {
    char text[32] = "";
    const std::string word = std::scanf("%31s", text) == 1 ? text : "nothing";
    std::printf("%s %d %d\n", word.c_str(), ++runs, std::rand());
    if (word == "exit") std::exit(3);
    if (word == "abort") std::abort();
    if (word == "segv") std::raise(SIGSEGV);
    if (word == "throw") throw std::runtime_error("thrown");
    if (word == "close") std::fclose(stdout);
    if (word == "reopen") std::putchar(std::fgetc(std::fopen("/dev/stdin", "r")));
    if (word == "thread") std::thread([] { std::puts("in a thread"); }).join();
    if (word == "deep") return dive(30'000);
    if (word == "surroundings") {
        for (char** each = environ; *each != nullptr; ++each) std::puts(*each);
        for (int fd = 3; fd < 16; ++fd) std::printf("%d ", fcntl(fd, F_GETFD));
    }
}
