// Spares a checker in Python its start for each output. A compiled one starts at once anyway.
#pragma once

#include <memory>
#include <mutex>

#include "grader/compile/tool.h"
#include "grader/warm/warm_servers.h"

namespace grader {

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
