#include "grader/warm/warm_servers.h"

#include <re2/re2.h>

#include <algorithm>
#include <stdexcept>

#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/warm/servers.h"

namespace grader {
namespace {

// A new server costs about two cold runs. So they stop paying once one case in a few loses one.
constexpr std::size_t losses_forgiven = 5;
constexpr std::size_t fewest_runs_per_loss = 3;

}  // namespace

bool may_depend_on_process(const fs::path& source, const std::string& language) {
    if (fs::is_directory(source)) {
        return std::ranges::any_of(files_below(source), [&](const fs::path& file) {
            return may_depend_on_process(source / file, language);
        });
    }
    // A set may also be written in braces, or come from an operator on a dictionary's views.
    static const RE2 python(
        R"(\b(set|frozenset|hash|id)\b|\.(add|update|union)\(|\.(keys|items)\(\)\s*[-&|^]|[-&|^]\s*\w+\.(keys|items)\(|\{[^:{}]*(,|\*|\bfor\b))",
        RE2::Latin1);
    static const RE2 other(
        R"(\b(Set|Map)\.(of|copyOf)|toUnmodifiable|unordered_\w+<[^,>]*\*|intptr_t|srand\([^;]*&)",
        RE2::Latin1);
    return RE2::PartialMatch(first_bytes(source, max_source_bytes),
                             is_among(language, {"python", "pypy"}) ? python : other);
}

WarmServers::WarmServers(const Build& build, std::size_t jobs, Compiler& compiler, Runner& runner,
                         const Words& arguments)
    : servers_(jobs) {
    try {
        if (!arguments.empty() && !is_among(build.language, {"c", "cpp", "python", "pypy"})) {
            throw std::runtime_error("its server passes on no arguments");
        }
        server_ = server_for(build, compiler, runner);
        Words& words = server_.command.arguments;
        words.insert(words.end(), arguments.begin(), arguments.end());
    } catch (const std::runtime_error& error) {
        give_up(error.what());
    }
}

std::optional<Execution> WarmServers::run(std::string_view input, double cpu_seconds,
                                          std::size_t job) {
    // Held here during the run, so that an exception ends the server and the case with it.
    std::unique_ptr<Server> server = std::move(servers_.at(job));
    if (given_up_) return std::nullopt;
    Served served;
    try {
        if (!server) server = std::make_unique<Server>(server_.command, server_.limits);
        served = server->run(input, cpu_seconds);
    } catch (const std::runtime_error& error) {
        give_up(error.what());
    }
    if (served.reusable) servers_[job] = std::move(server);
    if (served.execution) ++runs_;
    if (!served.trouble.empty()) {
        const std::size_t lost = ++servers_lost_;
        if (lost > losses_forgiven && lost * fewest_runs_per_loss > runs_) give_up(served.trouble);
    }
    if (served.execution && is_near_a_limit(served.execution->usage, cpu_seconds)) {
        return std::nullopt;
    }
    return std::move(served.execution);
}

// A cold run also pays for starting up, so it may pass a limit that a warm one keeps.
bool WarmServers::is_near_a_limit(const Usage& usage, double cpu_seconds) const {
    return usage.exceeded == Exceeded::nothing &&
           (usage.cpu_ms / 1000 > 0.75 * cpu_seconds ||
            usage.memory_kib * 1024 > server_.limits.memory_bytes / 4 * 3);
}

void WarmServers::give_up(const std::string& reason) {
    const std::scoped_lock lock(mutex_);
    if (!given_up_.exchange(true)) cold_reason_ = reason;
}

std::string WarmServers::cold_reason() const {
    const std::scoped_lock lock(mutex_);
    return cold_reason_;
}

}  // namespace grader
