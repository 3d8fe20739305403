// Files that are run as they are: binaries, and scripts that start with #!.
#pragma once

#include <vector>

#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"
#include "grader/os/files.h"

namespace grader {

// The x bit is not enough, since on some file systems every file has it.
bool is_executable(const fs::path& file);

// For a file that is not an executable, but starts like one: what is amiss. Else empty.
std::string obstacle_to_starting(std::string_view start);

// Throws, with the cause, if the file is not an executable or its interpreter is missing.
Build build_executable(const fs::path& file, const Limits& limits, const Languages& languages,
                       Toolchains& toolchains);

// The shared libraries that a prebuilt binary brings with it.

inline constexpr std::string_view elf_magic = "\177ELF";

// Whether the name is like libx.so or libx.so.1.
bool is_named_as_library(const fs::path& file);

// The shared libraries in the folders of the binary's rpath. Never the folders themselves, which
// may hold answers. Empty for any file that is not a sound 64-bit ELF binary.
std::vector<fs::path> libraries_on_rpath(const fs::path& binary);

}  // namespace grader
