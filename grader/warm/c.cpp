// C and C++: every program has fork_server/ linked in, and only needs to be asked.
#include <stdexcept>

#include "grader/warm/fork_server/request.h"
#include "grader/warm/servers.h"

namespace grader {

Program fork_server(const Program& solution, Compiler& /*compiler*/, Runner& /*runner*/) {
    if (solution.sanitized_sources) throw std::runtime_error("sanitizers have no warm start");
    Program server = solution;
    std::vector<std::string>& environment = server.command.environment;
    environment.insert(environment.begin(), {std::string(fork_server_request)});
    return server;
}

}  // namespace grader
