// Picks the first error out of a compiler's output.
#pragma once

#include <string>

#include "grader/compile/language.h"

namespace grader {

struct SourceNames {
    // Where the compiler ran, and what the source was called there: nothing, for a folder of
    // sources.
    fs::path folder;
    std::string copy;
    // What the user calls it.
    std::string original;
};

// Why a compile failed, in one line that starts with the user's file name and, where the compiler
// gives it, the line number. The error is the first line that holds one of the signs.
std::string first_error(const Execution& compile, const Limits& limits, const Words& signs,
                        const SourceNames& names);

// Whether the first error is at a line of the source named `original`, and would stay though the
// machine were less busy or had more libraries.
bool lies_in_the_source(const Execution& compile, const std::string& error,
                        const std::string& original);

}  // namespace grader
