// Files that live in memory and have no name, for what a program prints.
#pragma once

#include <cstddef>
#include <string>

#include "grader/os/fd.h"

namespace grader {

// `label` appears only in /proc.
Fd memory_file(const char* label);

// At most `most` bytes from the start. The offset, which a program may share, stays where it is.
std::string contents_of(const Fd& file, std::size_t most);

}  // namespace grader
