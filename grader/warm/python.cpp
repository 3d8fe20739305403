// Python: the solution's own command, with python_server.py in front of the source.
#include "embedded/python_server_files.h"
#include "grader/warm/servers.h"

namespace grader {

Program python_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    Program server = solution;
    std::vector<std::string>& arguments = server.command.arguments;
    arguments.insert(arguments.end() - 1,
                     {"-c", std::string(python_server_files().at("python_server.py"))});
    return server;
}

}  // namespace grader
