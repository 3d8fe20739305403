// The floor for any grader: vfork, exec and wait, with no sandbox, limit or check.
//
// usage: bare PROGRAM [ARGUMENT...] < PATHS
// Runs the program on each input file named on stdin, and prints its outputs. The last line has the
// wall and CPU seconds of the runs alone, without reading the inputs or copying the outputs.
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { most_bytes = 1 << 20 };

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static int in_memory(const char* path) {
    const int file = open(path, O_RDONLY);
    const int copy = memfd_create("input", MFD_CLOEXEC);
    if (file < 0 || sendfile(copy, file, NULL, most_bytes) < 0) err(1, "%s", path);
    close(file);
    lseek(copy, 0, SEEK_SET);
    return copy;
}

static void run(char** command, int input, int output) {
    char* no_variables[] = {NULL};
    const pid_t child = vfork();
    if (child == 0) {
        dup2(input, STDIN_FILENO);
        dup2(output, STDOUT_FILENO);
        execve(command[0], command, no_variables);
        _exit(127);
    }
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) errx(1, "%s failed", command[0]);
}

int main(int count, char** words) {
    if (count < 2) errx(2, "usage: bare PROGRAM [ARGUMENT...] < PATHS");
    double wall = 0;
    double cpu = 0;
    char path[4096];
    while (fgets(path, sizeof path, stdin) != NULL) {
        path[strcspn(path, "\n")] = '\0';
        const int input = in_memory(path);
        const int output = memfd_create("output", MFD_CLOEXEC);
        cpu -= now(CLOCK_PROCESS_CPUTIME_ID);
        wall -= now(CLOCK_MONOTONIC);
        run(words + 1, input, output);
        wall += now(CLOCK_MONOTONIC);
        cpu += now(CLOCK_PROCESS_CPUTIME_ID);

        char text[256];
        const ssize_t size = pread(output, text, sizeof text, 0);
        if (size > 0) fwrite(text, 1, (size_t)size, stdout);
        close(input);
        close(output);
    }
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    printf("\n%f %f\n", wall, cpu + seconds_of(children.ru_utime) + seconds_of(children.ru_stime));
}
