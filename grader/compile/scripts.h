// Folders that bring a `build` script, a `run` script or both.
#pragma once

#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"
#include "grader/run/runner.h"

namespace grader {

// What builds draw on.
struct Workshop {
    const Languages& languages;
    Cache& cache;
    Toolchains& toolchains;
};

// Runs `build`, if there is one, in a copy of the files. The program is then `run`, started in that
// copy. `name` is for messages. Throws if the script needs a program that it cannot start.
Build build_by_scripts(const BuildFiles& files, const std::string& name, const Limits& limits,
                       const Workshop& workshop, Runner& runner);

}  // namespace grader
