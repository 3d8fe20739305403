// Boils a sanitizer's report down to the fault and the author's line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/compile/program.h"

namespace grader {

// "my.cpp:27: what went wrong", then that line of the source, in printable lines. They hold no
// address, so the same fault gives the same text. Nothing if the program was not built with
// sanitizers, or if its stderr holds no report.
std::optional<std::string> sanitizer_finding(const Program& program, std::string_view errors);

}  // namespace grader
