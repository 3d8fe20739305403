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
    // In place of its own CPU time, where that is less.
    std::optional<double> most_seconds;
    // A folder whose files it finds in its working folder.
    fs::path files;
    // The names of files that we may read from its folder afterwards.
    Words written;
};

struct Tool {
    fs::path path;
    // It has a program.
    Build build;

    // The call names a scratch folder.
    Command command_for(const ToolCall& call) const;
    Execution run(ToolCall call, const Input& input, Runner& runner) const;
};

// Has the command start in the empty `folder`, with a copy of what the folder `files` holds, if one
// is named, and links to the files that it would have started among. Those named in `written` are
// left out, since a copy from a run by hand would take the place of the one to be written.
void start_among(Command& command, const fs::path& folder, const fs::path& files,
                 const Words& written);

// A program's message as one short line. Of a Python traceback, that is its end.
std::string gist_of(std::string_view message);

}  // namespace grader
