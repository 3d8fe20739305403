// Finds the solutions that a user's paths stand for.
#pragma once

#include <string>
#include <vector>

#include "grader/compile/compiler.h"

namespace grader {

struct Solutions {
    std::vector<fs::path> files;
    // The other files in the folders.
    std::vector<std::string> passed_over;
    // One for each of those that looks like a solution.
    std::vector<std::string> warnings;
};

// A file stands for itself, and a folder for the solutions below it, in natural order. A folder
// among a package's submissions is one solution. Throws if a path does not exist, or a folder holds
// none.
Solutions find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler);

}  // namespace grader
