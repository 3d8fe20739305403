#include "grader/warm/warm_servers.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "embedded/java_server_files.h"
#include "embedded/node_server_files.h"
#include "embedded/python_server_files.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"
#include "grader/warm/fork_server/request.h"

namespace grader {
namespace {

// Java and Kotlin: the solution's own JVM and flags, with java_server/ as the main program.

// By the javac that compiles solutions, and into the same cache.
Program compiled_server(Compiler& compiler, Runner& runner) {
    const TemporaryFolder sources;
    for (const auto& [name, text] : java_server_files()) write_file(sources.path() / name, text);
    Build build = compiler.build(sources.path(), {}, runner);
    if (!build.program) throw std::runtime_error("the server does not compile: " + build.error);
    return std::move(*build.program);
}

// A new server costs about two cold runs. So they stop paying once one case in a few loses one.
constexpr std::size_t losses_forgiven = 5;
constexpr std::size_t fewest_runs_per_loss = 3;

}  // namespace

// C and C++: every program has fork_server/ linked in, and only needs to be asked.

Program fork_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    if (solution.sanitized_sources) throw std::runtime_error("sanitizers have no warm start");
    Program server = solution;
    std::vector<std::string>& environment = server.command.environment;
    environment.insert(environment.begin(), {std::string(fork_server_request)});
    return server;
}

Program java_server(const Program& solution, Compiler& compiler, Runner& runner) {
    const Program compiled = compiled_server(compiler, runner);
    Program server = solution;
    server.files = std::make_shared<std::pair<Program, Program>>(solution, compiled);
    server.command.readable.push_back(compiled.folder);

    // The cold command ends in `-cp FOLDER MAIN_CLASS` or in `-jar JAR`.
    std::vector<std::string>& arguments = server.command.arguments;
    const bool is_jar = arguments.size() > 2 && arguments.end()[-2] == "-jar";
    if (!is_jar && (arguments.size() < 4 || arguments.end()[-3] != "-cp")) {
        throw std::runtime_error("the language file changes how the JVM is run");
    }
    const std::string start = arguments.back();
    // The jar holds Kotlin's library too, which is loaded once.
    const std::string class_path = compiled.folder.native() + (is_jar ? ':' + start : "");
    arguments.erase(arguments.end() - (is_jar ? 2 : 3), arguments.end());
    arguments.insert(
        arguments.end(),
        {// Classes that last for one case never repay the optimising compiler.
         "-XX:TieredStopAtLevel=1",
         // From JDK 18 on, reflection would otherwise build method handles for each new main.
         "-Djdk.reflect.useNativeAccessorOnly=true", "--add-opens=java.base/java.io=ALL-UNNAMED",
         "-cp", class_path, compiled.command.arguments.back(), solution.folder, start,
         std::to_string(solution.limits.cpu_seconds),
         std::to_string(solution.limits.memory_bytes / 1024)});
    return server;
}

// JavaScript: the solution's own command, with node_server.js in front of the source.

Program node_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    Program server = solution;
    std::vector<std::string>& arguments = server.command.arguments;
    arguments.insert(arguments.end() - 1,
                     {"--eval", std::string(node_server_files().at("node_server.js"))});
    arguments.insert(arguments.end(), {std::to_string(solution.limits.cpu_seconds),
                                       std::to_string(solution.limits.memory_bytes / 1024)});
    return server;
}

// Python: the solution's own command, with python_server.py in front of the source.

Program python_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    Program server = solution;
    std::vector<std::string>& arguments = server.command.arguments;
    arguments.insert(arguments.end() - 1,
                     {"-c", std::string(python_server_files().at("python_server.py"))});
    return server;
}

Program server_for(const Build& build, Compiler& compiler, Runner& runner) {
    static const std::map<std::string, decltype(&fork_server)> makers{
        {"c", fork_server},          {"cpp", fork_server},    {"java", java_server},
        {"javascript", node_server}, {"kotlin", java_server}, {"pypy", python_server},
        {"python", python_server},
    };
    if (build.is_prebuilt()) throw std::runtime_error("an executable has no warm start");
    const auto maker = makers.find(build.language);
    if (maker == makers.end()) throw std::runtime_error(build.language + " has no warm start");
    return maker->second(*build.program, compiler, runner);
}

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
