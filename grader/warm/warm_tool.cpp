#include "grader/warm/warm_tool.h"

namespace grader {

std::optional<Execution> WarmTool::run_warm(const ToolCall& call, std::string_view input,
                                            Job& job) {
    // Starting servers costs a few cold runs, and each holds a process for every job.
    constexpr std::size_t cold_calls = 2;
    constexpr std::size_t most_command_lines = 4;
    if (given_up_ || !call.readable.empty() || !call.files.empty()) return std::nullopt;

    std::unique_lock lock(mutex_);
    if (servers_.size() >= most_command_lines && !servers_.contains(call.arguments)) {
        servers_.clear();
    }
    Servers& own = servers_[call.arguments];
    if (++own.calls <= cold_calls) return std::nullopt;
    if (!own.started) {
        own.started = std::make_shared<WarmServers>(tool_.build, jobs_, compiler_, job.runner,
                                                    call.arguments);
    }
    const std::shared_ptr<WarmServers> servers = own.started;
    lock.unlock();

    const double seconds = tool_.build.program->limits.cpu_seconds;
    return servers->run(input, std::min(seconds, call.most_seconds.value_or(seconds)), job.number);
}

}  // namespace grader
