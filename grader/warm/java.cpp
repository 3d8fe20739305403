// Java and Kotlin: the solution's own JVM and flags, with java_server/ as the main program.
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "embedded/java_server_files.h"
#include "grader/warm/servers.h"

namespace grader {
namespace {

// By the javac that compiles solutions, and into the same cache.
Program compiled_server(Compiler& compiler, Runner& runner) {
    const TemporaryFolder sources;
    for (const auto& [name, text] : java_server_files()) write_file(sources.path() / name, text);
    Build build = compiler.build(sources.path(), {}, runner);
    if (!build.program) throw std::runtime_error("the server does not compile: " + build.error);
    return std::move(*build.program);
}

}  // namespace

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

}  // namespace grader
