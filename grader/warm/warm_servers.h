// A solution's warm servers, one for each job.
//
// Starting a process, and above all an interpreter, costs more than a small case does. So a server
// starts the program once and runs case after case in copies of it, by the protocol of
// grader/run/server.h. The servers themselves are in this folder, each in its own language.
// warm_tool.h does the same for validators and checkers. A warm run only ever saves time: callers
// repeat each failure cold.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "grader/compile/compiler.h"
#include "grader/run/server.h"

namespace grader {

// Which languages start warm, and how. grader/run/server.h says what a server must do.

// A server for the build's program: its command, and the limits of each case. Throws
// std::runtime_error, with a reason for the user, if the program can only run cold.
Program server_for(const Build& build, Compiler& compiler, Runner& runner);

// The same for one language each, in a file of its own. The compiler and the runner are for a
// server that has to be built.
Program fork_server(const Program& solution, Compiler& compiler, Runner& runner);
Program java_server(const Program& solution, Compiler& compiler, Runner& runner);
Program node_server(const Program& solution, Compiler& compiler, Runner& runner);
Program python_server(const Program& solution, Compiler& compiler, Runner& runner);

// Whether the source uses something that differs from process to process, such as the order of a
// set of strings. The cases of one server share that, so they could all pass by the same luck.
bool may_depend_on_process(const fs::path& source, const std::string& language);

// Starts and replaces servers as they are needed, and gives up where they do not pay.
class WarmServers {
public:
    // The build has a program.
    WarmServers(const Build& build, std::size_t jobs, Compiler& compiler, Runner& runner,
                const Words& arguments = {});

    // Empty if the case has to be run cold. Each job may call it at any time.
    std::optional<Execution> run(std::string_view input, double cpu_seconds, std::size_t job);

    // How many runs gave a result.
    std::size_t runs() const { return runs_; }

    // Why all cases run cold from now on. Empty while they do not.
    std::string cold_reason() const;

private:
    void give_up(const std::string& reason);
    bool is_near_a_limit(const Usage& usage, double cpu_seconds) const;

    Program server_;
    std::vector<std::unique_ptr<Server>> servers_;
    std::atomic<std::size_t> runs_ = 0;
    std::atomic<std::size_t> servers_lost_ = 0;
    std::atomic<bool> given_up_ = false;
    mutable std::mutex mutex_;
    std::string cold_reason_;
};

}  // namespace grader
