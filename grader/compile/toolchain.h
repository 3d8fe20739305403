// Finds compilers and interpreters, and what the sandbox must let them read.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/compile/cache.h"
#include "grader/compile/language.h"

namespace grader {

// Asks an interpreter where it really is. What is on the PATH may be a version manager's shim,
// which is slow and needs the user's home folder and environment.

// The paths that the command prints: the executable or its prefix, then any prefixes that it is
// installed under. It runs outside the sandbox, and only when the cache has no answer for the
// chosen version.
std::vector<fs::path> locate(const fs::path& tool, const Words& command, Cache& cache);

// Path, size and time of change, or nothing if there is no such file.
std::string stamp_of(const fs::path& file);

struct Toolchain {
    // Behind any shim. Links are not resolved, since a tool may go by the name that it is run as.
    fs::path executable;
    // The folder above the real executable's bin/.
    fs::path prefix;
    // The program that runs what the tool builds, if the language names one.
    fs::path runtime;
    std::vector<fs::path> readable;
    // Changes when the tool is replaced.
    std::string identity;
};

// Passes over ccache and its like, which cannot work in the sandbox.
std::optional<fs::path> find_on_path(const std::string& name);

// The PATH=... under which a sandboxed program finds the system's tools, after those in `first`.
std::string path_variable(const std::vector<fs::path>& first);

// Looks for each tool once. Safe for several threads.
class Toolchains {
public:
    explicit Toolchains(Cache& cache) : cache_(cache) {}

    // The first of the language's tools on the PATH. Throws if there is none.
    const Toolchain& of(const Language& language);

    const Toolchain& at(const fs::path& tool, const Language& language);

private:
    Cache& cache_;
    std::recursive_mutex mutex_;
    std::map<std::string, const Toolchain*> by_language_;
    std::map<std::pair<fs::path, std::string>, Toolchain> by_tool_;
};

}  // namespace grader
