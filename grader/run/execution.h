// What to run, under which limits, and how it ended. An Execution holds no verdict.
#pragma once

#include <string>
#include <vector>

#include "grader/os/files.h"
#include "grader/run/usage.h"

namespace grader {

// Where a sandboxed program finds the system's tools.
inline constexpr const char* system_path = "/usr/local/bin:/usr/bin:/bin";

struct Command {
    // The first is the absolute path of the executable.
    std::vector<std::string> arguments;
    // NAME=value. Nothing is inherited; PATH and LC_ALL get defaults unless they are set here.
    std::vector<std::string> environment;
    // Files and folders that the program may read and execute, beside its own executable and the
    // system's programs and libraries. Paths that do not exist are passed over.
    std::vector<fs::path> readable;
    // Folders in which it may also make, change and remove files.
    std::vector<fs::path> writable;
    fs::path directory = "/";
    // A Runner reuses its sandbox for an equal Command, and a sandbox allows files, not names. So
    // whoever replaces a readable file or folder under the same name changes this.
    std::uint64_t generation = 0;
    // For build scripts: changing a file's mode or times does nothing, as ever, but succeeds. Such
    // a run costs a spawner of its own.
    bool feigns_chmod = false;

    bool operator==(const Command&) const = default;
};

struct Execution {
    Usage usage;
    std::string output;
    // Standard error; of a long one, the start and the end.
    std::string errors;

    bool succeeded() const {
        return usage.exceeded == Exceeded::nothing && usage.signal == 0 && usage.exit_code == 0 &&
               usage.exec_error == 0;
    }
};

}  // namespace grader
