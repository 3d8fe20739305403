// The files that go into a build folder: a source under a plain name, and its headers.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grader/compile/language.h"

namespace grader {

// The {{constants}} of a 2025-09 package.

// Values by "name" or "name.variant".
using Constants = std::map<std::string, std::string>;

// Replaces each {{name}}, {{name.value}} and {{name.variant}} that has a value. Others stay.
// So do all that follow once the result is longer than `most` bytes.
std::string with_constants(std::string_view text, const Constants& constants,
                           std::size_t most = std::string::npos);

// For a source together with its headers.
inline constexpr std::size_t max_source_bytes = 4 * mib;

// What a package says of one solution, in place of what its files' names say. Either may be empty.
struct SourceChoice {
    // One of the format's codes, or a name from our table.
    std::string language;
    std::string entry_point;
};

// How a package's format has its programs read.
struct SourceRules {
    // 2025-09.
    Constants constants;
    // Legacy: a .py file whose #! line names python2 is in Python 2.
    bool shebang_names_python = false;
    // For a C++ program that includes testlib.h, and has none of its own.
    fs::path testlib;

    // Then it need not be built as a judge would build it.
    bool is_helper = false;

    // The rest binds solutions only. With no languages, any will do; these are the format's codes.
    Words languages;
    std::optional<std::size_t> code_bytes;
    std::optional<Limits> compiling;
    // The folder with a subfolder of files for each language, which join a solution's own.
    fs::path include;
    // By the solution's path.
    std::map<fs::path, SourceChoice> choices;
};

// Contents by path within the build folder.
using BuildFiles = std::map<std::string, std::string>;

struct Sources {
    BuildFiles files;
    // The file to run, or to name in messages.
    std::string main_file;
    // Those to compile.
    Words units;
    // For a language that is run by the name of a class.
    std::optional<std::string> main_class;
    // Then the files keep their names, and the program starts among them.
    bool is_folder = false;
};

// Empty if they are larger than the limit.
std::optional<Sources> read_sources(const fs::path& file, const Language& language,
                                    const Constants& constants = {});

// The name in each `#include` that has one of these brackets. One in a comment or under #if 0 is
// only needless.
Words includes_in(std::string_view text, std::string_view openers);

Sources sources_from_text(std::string text, const Language& language);

}  // namespace grader
