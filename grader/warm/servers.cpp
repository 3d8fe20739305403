#include "grader/warm/servers.h"

#include <map>
#include <stdexcept>

namespace grader {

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

}  // namespace grader
