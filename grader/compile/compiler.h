// Turns the path of a source file or an executable into a Program.
#pragma once

#include <memory>

#include "grader/compile/program.h"
#include "grader/run/runner.h"

namespace grader {

struct BuildOptions {
    // Builds with run-time checks for undefined behaviour, in the languages that have them.
    bool sanitize = false;
};

// One Compiler serves all jobs at once.
class Compiler {
public:
    explicit Compiler(BuildOptions options = {});
    ~Compiler();

    // Whether the file is in a known language or is an executable.
    bool recognises(const fs::path& file) const;

    // What a Build of the file would give as its language.
    std::string language_name(const fs::path& file) const;

    // Throws where the fault is not the author's: a missing compiler, an unreadable file.
    Build build(const fs::path& file, const Limits& limits, Runner& runner);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace grader
