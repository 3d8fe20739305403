// A folder that is one program, as validators and submissions in a package may be.
#pragma once

#include <stdexcept>
#include <string>

#include "grader/compile/sources.h"

namespace grader {

inline constexpr std::size_t max_folder_bytes = 64 * mib;

// The folder is no program, and that is its author's fault.
struct UnfitFolder : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Whether a `build` or `run` script says how the program is made.
bool has_scripts(const fs::path& folder);

// Throws UnfitFolder if there are sources in several known languages, and std::runtime_error if
// there are none, or some in a language that is not supported.
const Language& language_of_folder(const fs::path& folder, const Languages& languages);

// What a Build of the folder would give as its language.
std::string language_name_of_folder(const fs::path& folder, const Languages& languages);

// Every file, with the constants put into those that are text. Throws UnfitFolder over the limit.
BuildFiles read_folder(const fs::path& folder, const Languages& languages,
                       const Constants& constants);

// Throws UnfitFolder if it is not clear where the program starts.
Sources sources_of_folder(BuildFiles files, const Language& language, const Languages& languages,
                          const std::string& main_class = "");

}  // namespace grader
