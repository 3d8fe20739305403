// One long sandboxed run that does many cases, each metered like a run of its own.
//
// The program runs under the same guards as any other, and is the subreaper of its descendants. Its
// descriptors 0, 1 and 2 are memory files, refilled or emptied and rewound before each case.
// Descriptor 3 is a stream socket, on which it writes the line `ready`. Then, for each byte that it
// reads there, it runs one case and writes one of these lines:
//
//     EXIT_CODE SIGNAL CPU_MICROSECONDS PEAK_KIB REUSABLE
//     cold
//
// After REUSABLE 0 or `cold` it gets no more cases, and `cold` means that this one has no result.
// A case that passes a limit while it runs ends the whole server. To decline a solution, the server
// writes the reason to stderr, and then `cold` in place of `ready`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "grader/run/execution.h"
#include "grader/run/spawner.h"

namespace grader {

// The line with which a server ends a case. server.h gives the protocol.

struct ServerReport {
    std::int64_t exit_code = 0;
    std::int64_t signal = 0;
    std::int64_t cpu_microseconds = 0;
    std::int64_t peak_kib = 0;
    std::int64_t reusable = 0;
};

// Takes the line with its break. Empty if it is anything else.
std::optional<ServerReport> parse_server_report(std::string_view line);

struct Served {
    // Empty if the case has to be run cold.
    std::optional<Execution> execution;
    // Whether the server can take another case.
    bool reusable = false;
    // Why it cannot, unless the case passed a limit.
    std::string trouble;
};

// Ends all of its processes when it goes.
class Server {
public:
    // Returns once it is ready. Throws std::runtime_error, with the cause, if it does not get so
    // far.
    Server(const Command& command, const Limits& limits);

    // Under the server's limits, with this CPU time. Throws Interrupted on Ctrl-C.
    Served run(std::string_view input, double cpu_seconds);

private:
    struct Answer {
        // Empty if the server has ended or has passed a limit.
        std::string line;
        // From samples.
        Usage usage;
    };

    void set_up_files(std::string_view input);
    Answer await_line(const Limits& limits);

    Limits limits_;
    Fd input_;
    // Read-only, and with the same offset as the server's.
    Fd input_reader_;
    Fd output_;
    Fd errors_;
    Fd socket_;
    Spawner spawner_{false};
    pid_t group_ = 0;
};

}  // namespace grader
