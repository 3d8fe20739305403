// Limits that the grader was started under, as by `ulimit`. Programs inherit them, and nobody can
// lift them, so a failure that they may have caused is no verdict on the program.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "grader/run/execution.h"

namespace grader {

// The inherited limit that may have spoilt a run under `limits`, in a sentence. Empty if none.
std::string inherited_limit_behind(const Execution& execution, const Limits& limits,
                                   std::string_view subject = "the run");

// Whether the program printed any of these lower-case signs, in either case.
bool mentions(const Execution& execution, std::initializer_list<const char*> signs);

// Whether `ulimit -v` or `ulimit -d` is in force.
bool inherits_memory_limit();

}  // namespace grader
