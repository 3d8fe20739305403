// A build folder, from the copy of the sources to the program that runs from it.
#pragma once

#include "grader/compile/cache.h"
#include "grader/compile/program.h"
#include "grader/run/runner.h"

namespace grader {

inline constexpr Limits compile_limits{
    .cpu_seconds = 30, .memory_bytes = 2048 * mib, .output_bytes = 256 * mib};

CacheEntry draft_with(const BuildFiles& files, const Cache& cache);

// Runs a compiler or a build script in the folder, which it may change. Throws if it fails for
// want of room on the disk, or under an inherited limit.
Execution run_build(Command command, const fs::path& folder, Runner& runner,
                    const Limits& limits = compile_limits);

// The sandbox lets no linker or script set the x bit, so every file gets it.
void make_files_executable(const fs::path& folder);

// Lets the program read the entry's folder, which then stays for as long as the program does.
void attach(CacheEntry entry, Program& program);

}  // namespace grader
