// Helper programs that are run many times: validators, references and checkers.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "grader/compile/tool.h"
#include "grader/run/pool.h"
#include "grader/warm/warm_servers.h"

namespace grader {

// Any number of jobs may use it at once. The compiler outlives it.
class WarmTool {
public:
    WarmTool(Tool tool, Compiler& compiler, std::size_t jobs)
        : tool_(std::move(tool)), compiler_(compiler), jobs_(jobs) {}

    const Tool& tool() const { return tool_; }

    // Empty if this call has to be made cold. A warm run has no scratch folder.
    std::optional<Execution> run_warm(const ToolCall& call, std::string_view input, Job& job);

    // For a program that has ended otherwise warm than cold.
    void give_up() { given_up_ = true; }

private:
    struct Servers {
        std::size_t calls = 0;
        std::shared_ptr<WarmServers> started;
    };

    Tool tool_;
    Compiler& compiler_;
    std::size_t jobs_;
    std::atomic<bool> given_up_ = false;
    std::mutex mutex_;
    // A server has one command line, so these are by the arguments.
    std::map<Words, Servers> servers_;
};

// Spares a checker in Python its start for each output. A compiled one starts at once anyway.

// Any number of jobs may use it at once.
class WarmChecker {
public:
    // A server has one command line, so each has a folder into which every case is put in turn.
    struct Desk {
        TemporaryFolder folder;
        Words arguments;
        std::optional<WarmServers> server;
    };

    WarmChecker(Tool tool, Compiler& compiler) : tool_(std::move(tool)), compiler_(compiler) {}

    const Tool& tool() const { return tool_; }

    // An empty one, which is the caller's while it holds the pointer. Null if it would not pay.
    std::shared_ptr<Desk> take_desk();

    // The call names only files in the desk's folder. Empty if it has to be made cold.
    std::optional<Execution> run_at(Desk& desk, const ToolCall& call, std::string_view input,
                                    Runner& runner) const;

private:
    Tool tool_;
    Compiler& compiler_;
    std::mutex mutex_;
    std::size_t calls_ = 0;
    std::vector<std::unique_ptr<Desk>> free_desks_;
};

}  // namespace grader
