// The files that go into a build folder: a source under a plain name, and its headers.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "grader/compile/language.h"

namespace grader {

// For a source together with its headers.
inline constexpr std::size_t max_source_bytes = 4 * mib;

struct Sources {
    // Contents by path within the build folder.
    std::map<std::string, std::string> files;
    // The file to compile.
    std::string main_file;
    // For a language that is run by the name of a class.
    std::optional<std::string> main_class;
};

// Empty if they are larger than the limit.
std::optional<Sources> read_sources(const fs::path& file, const Language& language);

Sources sources_from_text(std::string text, const Language& language);

}  // namespace grader
