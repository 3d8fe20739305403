// Files that are run as they are: binaries, and scripts that start with #!.
#pragma once

#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"

namespace grader {

// The x bit is not enough, since on some file systems every file has it.
bool is_executable(const fs::path& file);

// For a file that is not an executable, but starts like one: what is amiss. Else empty.
std::string obstacle_to_starting(std::string_view start);

// Throws, with the cause, if the file is not an executable or its interpreter is missing.
Build build_executable(const fs::path& file, const Limits& limits, const Languages& languages,
                       Toolchains& toolchains);

}  // namespace grader
