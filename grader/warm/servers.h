// Which languages start warm, and how. grader/run/server.h says what a server must do.
#pragma once

#include "grader/compile/compiler.h"

namespace grader {

// A server for the build's program: its command, and the limits of each case. Throws
// std::runtime_error, with a reason for the user, if the program can only run cold.
Program server_for(const Build& build, Compiler& compiler, Runner& runner);

// The same for one language each, in a file of its own. The compiler and the runner are for a
// server that has to be built.
Program fork_server(const Program& solution, Compiler& compiler, Runner& runner);
Program java_server(const Program& solution, Compiler& compiler, Runner& runner);
Program node_server(const Program& solution, Compiler& compiler, Runner& runner);
Program python_server(const Program& solution, Compiler& compiler, Runner& runner);

}  // namespace grader
