// Hashes of what decides how a program behaves. They are equal on any machine with the same tools:
// no path, time of change or name of the solution goes into them.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "grader/compile/plan.h"

namespace grader {

// Reads each tool once. Safe for several threads.
class Identities {
public:
    std::string of_sources(const Sources& sources, const Language& language,
                           const Toolchain& toolchain);

    // For a folder with a build or run script.
    std::string of_scripts(const BuildFiles& files, const Workshop& workshop);

    // For a file that is run as it is, with its interpreter and the files that it may read.
    std::string of_executable(const fs::path& file, const Program& program);

    // Of the files that the language file names, and the locally installed headers that the sources
    // include. Empty if there are none.
    std::string of_outside_files(const Sources& sources, const Language& language);

private:
    std::string of_tree(const fs::path& root);
    std::string of_tools(const Language& language, const Toolchain& toolchain);
    std::string of_file(const fs::path& file);

    std::mutex mutex_;
    std::map<std::string, std::string> by_stamp_;
};

std::string identity_of(const Limits& limits);

}  // namespace grader
