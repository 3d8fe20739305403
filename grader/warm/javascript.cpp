// JavaScript: the solution's own command, with node_server.js in front of the source.
#include <string>

#include "embedded/node_server_files.h"
#include "grader/warm/servers.h"

namespace grader {

Program node_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    Program server = solution;
    std::vector<std::string>& arguments = server.command.arguments;
    arguments.insert(arguments.end() - 1,
                     {"--eval", std::string(node_server_files().at("node_server.js"))});
    arguments.insert(arguments.end(), {std::to_string(solution.limits.cpu_seconds),
                                       std::to_string(solution.limits.memory_bytes / 1024)});
    return server;
}

}  // namespace grader
