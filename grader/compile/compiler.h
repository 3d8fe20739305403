// Turns the path of a source file, an executable or a folder into a Program.
//
// This is the way into the folder. A build reads the files (sources.h, folder.h), finds their row
// in the table of languages (language.h) and its tools on this machine (toolchain.h), and so has a
// Plan (plan.h). The Compiler then runs that plan in the sandbox, unless the cache (cache.h) has
// the result. identity.h hashes a plan without running it, for the store. tool.h runs a built
// helper program.
#pragma once

#include <memory>

#include "grader/compile/language.h"
#include "grader/compile/program.h"
#include "grader/run/runner.h"

namespace grader {

struct BuildOptions {
    // Builds with run-time checks for undefined behaviour, in the languages that have them.
    bool sanitize = false;
    LanguageFile languages;
    // Whether enough may be compiled to repay precompiling a header. One in the cache is used
    // anyway.
    bool precompiles = true;
};

// One Compiler serves all jobs at once.
class Compiler {
public:
    explicit Compiler(const BuildOptions& options = {});
    ~Compiler();

    // Whether the file is in a known language or is an executable.
    bool recognises(const fs::path& file) const;

    // What a Build of the file would give as its language.
    std::string language_name(const fs::path& file, const SourceRules& rules = {}) const;

    // A folder is one program. Throws where the fault is not the author's: a language that is not
    // supported or not installed, an unreadable file.
    Build build(const fs::path& path, const Limits& limits, Runner& runner,
                const SourceRules& rules = {});

    // A hash of all that build() would make the program from, with nothing compiled. It does not
    // depend on where the solution lies or what it is called. Throws as build() does.
    std::string identity(const fs::path& path, const Limits& limits, const SourceRules& rules = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader
