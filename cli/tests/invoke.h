// Starts the real binary for a test, with no shell between.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "grader/os/files.h"

namespace cli {

#ifdef SNAKEJUDGE_SANITIZE
inline constexpr bool is_sanitized = true;
#else
inline constexpr bool is_sanitized = false;
#endif

struct Call {
    // The words after "snakejudge".
    std::vector<std::string> arguments;
    std::string input;
    // NAME=value, over the test's own environment. XDG_CACHE_HOME is inside the build folder.
    std::vector<std::string> environment;
    grader::fs::path directory = "/";
    // Files or devices to use as the standard streams, in place of `input` and of capturing.
    grader::fs::path stdin_file;
    grader::fs::path stdout_file;
    grader::fs::path stderr_file;
    // The words before `arguments`.
    std::vector<std::string> program = {SNAKEJUDGE};
};

struct Reply {
    // -1 if a signal ended the process.
    int exit_code = -1;
    int signal = 0;
    std::string out;
    std::string err;
};

// A running snakejudge. It is killed if the test does not wait for it.
class Process {
public:
    explicit Process(const Call& call);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    pid_t pid() const { return pid_; }
    void send(int signal) const;
    Reply wait();

private:
    grader::TemporaryFolder streams_;
    pid_t pid_ = 0;
};

inline Reply invoke(const Call& call) {
    return Process(call).wait();
}

// All that the call writes to a terminal of that size.
std::string on_terminal(Call call, unsigned short rows, unsigned short columns);

}  // namespace cli
