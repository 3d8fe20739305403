// A helper program that is run many times, with its input on stdin.
#pragma once

#include <map>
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

}  // namespace grader
