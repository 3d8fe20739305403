// The shared libraries that a prebuilt binary brings with it.
#pragma once

#include <vector>

#include "grader/os/files.h"

namespace grader {

inline constexpr std::string_view elf_magic = "\177ELF";

// Whether the name is like libx.so or libx.so.1.
bool is_named_as_library(const fs::path& file);

// The shared libraries in the folders of the binary's rpath. Never the folders themselves, which
// may hold answers. Empty for any file that is not a sound 64-bit ELF binary.
std::vector<fs::path> libraries_on_rpath(const fs::path& binary);

}  // namespace grader
