#include "grader/warm/warm_tool.h"

#include "grader/os/text.h"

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

std::shared_ptr<WarmChecker::Desk> WarmChecker::take_desk() {
    // Starting a server costs a few cold runs.
    constexpr std::size_t cold_calls = 4;
    if (!is_among(tool_.build.language, {"python", "pypy"})) return nullptr;
    std::unique_lock lock(mutex_);
    if (++calls_ <= cold_calls) return nullptr;
    if (free_desks_.empty()) free_desks_.push_back(std::make_unique<Desk>());
    std::unique_ptr<Desk> desk = std::move(free_desks_.back());
    free_desks_.pop_back();
    lock.unlock();

    for (const fs::path& left : fs::directory_iterator(desk->folder.path())) {
        std::error_code error;
        fs::remove_all(left, error);
        if (error) return nullptr;
    }
    return {desk.release(), [this](Desk* used) {
                const std::scoped_lock giving_back(mutex_);
                free_desks_.emplace_back(used);
            }};
}

std::optional<Execution> WarmChecker::run_at(Desk& desk, const ToolCall& call,
                                             std::string_view input, Runner& runner) const {
    Build build = tool_.build;
    build.program->command = tool_.command_for({.scratch = call.scratch, .written = call.written});
    if (!desk.server || desk.arguments != call.arguments) {
        desk.arguments = call.arguments;
        desk.server.emplace(build, 1, compiler_, runner, call.arguments);
    }
    return desk.server->run(input, build.program->limits.cpu_seconds, 0);
}

}  // namespace grader
