// The shell command that repeats a run of stress on one solution.
#pragma once

#include <string>

#include "cli/flags.h"
#include "grader/stress/result.h"

namespace cli {

// Printable, and with every flag that bears on the result. Those that only name reports are left
// out.
std::string repeat_command(const Arguments& arguments, const grader::StressResult& result);

}  // namespace cli
