// Reads a solution and decides how it is to be built. Nothing is compiled here.
#pragma once

#include <string>
#include <variant>

#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"
#include "grader/run/runner.h"

namespace grader {

// Folders that bring a `build` script, a `run` script or both.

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

// Sources that a language's own commands compile and run.
struct SourcePlan {
    const Language& language;
    const Toolchain& toolchain;
    Sources sources;
    // For messages.
    std::string name;
    Limits compiling = compile_limits;
    // A hash of what the build may read beyond the sources and the toolchain. Empty if nothing.
    std::string outside;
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

// What a Build of the file or folder would give as its language.
std::string language_name_of(const fs::path& path, const Languages& languages,
                             const SourceRules& rules);

// By the extension, unless a #! line names another installed interpreter of the same sources, as
// pypy3 is for a .py file. Null if there is none.
const Language* language_of_source(const Languages& languages, const fs::path& file);

}  // namespace grader
