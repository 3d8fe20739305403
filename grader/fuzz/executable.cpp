// Fuzzes the reading of an ELF file's rpath, and of a script's #! line and words. Nothing is run:
// with no languages, no interpreter is asked where its files are.
#include "grader/compile/executable.h"

#include <cstdlib>
#include <stdexcept>

#include "grader/fuzz/target.h"
#include "grader/tests/scratch.h"

namespace grader {

void fuzz(std::string_view bytes) {
    static const Scratch scratch;
    static Cache cache = [] {
        ::setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1);
        return Cache();
    }();
    static Toolchains toolchains(cache);
    const fs::path file = scratch.write_executable("solution", bytes);
    try {
        const Build build = build_executable(file, {}, {}, toolchains);
        assert(build.program.has_value() == build.error.empty());
        assert(!build.program || build.program->command.arguments.back() == file);
    } catch (const std::runtime_error& refusal) {
        assert(std::string_view(refusal.what()).starts_with(file.native()));
    }
}

}  // namespace grader
