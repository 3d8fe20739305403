// Asks an interpreter where it really is. What is on the PATH may be a version manager's shim,
// which is slow and needs the user's home folder and environment.
#pragma once

#include <string>
#include <vector>

#include "grader/compile/cache.h"
#include "grader/compile/language.h"

namespace grader {

// The paths that the command prints: the executable or its prefix, then any prefixes that it is
// installed under. It runs outside the sandbox, and only when the cache has no answer for the
// chosen version.
std::vector<fs::path> locate(const fs::path& tool, const Words& command, Cache& cache);

// Path, size and time of change, or nothing if there is no such file.
std::string stamp_of(const fs::path& file);

}  // namespace grader
