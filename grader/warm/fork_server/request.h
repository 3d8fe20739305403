// How the grader wakes a program's fork server.
#pragma once

namespace grader {

// As the first variable of the environment.
constexpr const char* fork_server_request = "SNAKEJUDGE_FORK_SERVER=1";

}  // namespace grader
