// A solution or tool that is ready to run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "grader/run/execution.h"

namespace grader {

struct Program {
    Command command;
    // The problem's limits plus the language's allowances: what to run `command` under.
    Limits limits;
    // A failed run whose stderr holds one of these ran out of memory.
    std::vector<std::string> out_of_memory_signs;
    // Keeps the compiled files in the cache for as long as the program may run.
    std::shared_ptr<const void> files;
};

struct Build {
    // A name from the language table, or "executable".
    std::string language;
    // Empty when the source does not compile.
    std::optional<Program> program;
    // Then, the compiler's first error, in terms of the user's file name.
    std::string error;
};

}  // namespace grader
