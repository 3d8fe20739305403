// Finds the solutions that a user's paths stand for.
#pragma once

#include <vector>

#include "grader/compile/compiler.h"

namespace grader {

// A file stands for itself, and a folder for the solutions below it, in natural order. Throws if a
// path does not exist, or a folder holds none.
std::vector<fs::path> find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler);

}  // namespace grader
