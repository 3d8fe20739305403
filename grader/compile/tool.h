// A problem's helper program, built and ready to run: a checker, a validator, a generator or a
// reference.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/compiler.h"

namespace grader {

// What one run of a tool gets beside its input.
struct ToolCall {
    std::vector<std::string> arguments;
    std::vector<fs::path> readable;
    // A folder that it may write in. If none is named, it gets a fresh one.
    fs::path scratch;
    // In place of its own CPU time, where that is more.
    std::optional<double> most_seconds;
};

struct Tool {
    fs::path path;
    // It has a program.
    Build build;

    Execution run(const ToolCall& call, const Input& input, Runner& runner) const;
};

struct ToolDoesNotCompile : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// `role` is for the message, as in "checker". Throws ToolDoesNotCompile, or whatever
// Compiler::build throws.
Tool build_tool(std::string_view role, const fs::path& path, const Limits& limits,
                const SourceRules& rules, Compiler& compiler, Runner& runner);

// A program's message as one short line. Of a Python traceback, that is its end.
std::string gist_of(std::string_view message);

}  // namespace grader
