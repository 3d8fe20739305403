// Reads a solution and decides how it is to be built. Nothing is compiled here.
#pragma once

#include <string>
#include <variant>

#include "grader/compile/scripts.h"

namespace grader {

// Sources that a language's own commands compile and run.
struct SourcePlan {
    const Language& language;
    const Toolchain& toolchain;
    Sources sources;
    // For messages.
    std::string name;
};

// A folder that builds itself.
struct ScriptPlan {
    BuildFiles files;
    std::string name;
};

// It is a Build already if there is nothing to compile, or if reading showed the error.
using Plan = std::variant<SourcePlan, ScriptPlan, Build>;

// Throws as Compiler::build does.
Plan plan_for(const fs::path& path, const Limits& limits, const SourceRules& rules,
              const Workshop& workshop);

// By the extension, unless a #! line names another installed interpreter of the same sources, as
// pypy3 is for a .py file. Null if there is none.
const Language* language_of_source(const Languages& languages, const fs::path& file);

}  // namespace grader
