// A solution or tool that is ready to run.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/compile/cache.h"
#include "grader/compile/sources.h"
#include "grader/run/execution.h"
#include "grader/run/runner.h"

namespace grader {

// The language of a file that is run as it is.
inline constexpr const char* executable_language = "executable";

struct Program {
    Command command;
    // The problem's limits plus the language's allowances: what to run `command` under.
    Limits limits;
    // Glob patterns for a whole line of stderr.
    std::vector<std::string> out_of_memory_signs;
    // Keeps the compiled files in the cache for as long as the program may run.
    std::shared_ptr<const void> files;
    // Paths that mean nothing to the author, each with what to show in its place.
    std::vector<std::pair<std::string, std::string>> aliases;
    // Set if it was built with sanitizers, whose reports point into these.
    std::shared_ptr<const Sources> sanitized_sources;
    // Where the compiled files are. Empty for a file that is run as it is.
    fs::path folder;
    std::size_t file_count = 0;

    // False once its files have been taken from the cache, as by someone who cleans up.
    bool is_intact() const;

    // Whether the stderr of a failed run says that it ran out of memory.
    bool ran_out_of_memory(std::string_view errors) const;

    // Stderr with the aliases applied, so that a stack trace names the author's file.
    std::string in_authors_terms(std::string errors) const;
};

struct Build {
    // A name from the language table, or executable_language.
    std::string language;
    // Empty when the source does not compile.
    std::optional<Program> program;
    // Then, the compiler's first error, in terms of the user's file name.
    std::string error;
    // Whether the error may go with no change to the source, as when a header is installed.
    bool error_may_pass = false;

    bool is_prebuilt() const { return language == executable_language; }
};

// A build folder, from the copy of the sources to the program that runs from it.

inline constexpr Limits compile_limits{
    .cpu_seconds = 30, .memory_bytes = 2048 * mib, .output_bytes = 256 * mib};

CacheEntry draft_with(const BuildFiles& files, const Cache& cache);

// Runs a compiler or a build script in the folder, which it may change. Throws if it fails for
// want of room on the disk, or under an inherited limit.
Execution run_build(Command command, const fs::path& folder, Runner& runner,
                    const Limits& limits = compile_limits);

// The sandbox lets no linker or script set the x bit, so every file gets it.
void make_files_executable(const fs::path& folder);

// Lets the program read the entry's folder, which then stays for as long as the program does.
void attach(CacheEntry entry, Program& program);

}  // namespace grader
