// Reads the built-in table of languages, and a user's changes to it.
#pragma once

#include <string>

#include "grader/compile/language.h"

namespace grader {

// Held as text, since a pipe can be read only once. Without text, it changes nothing.
struct LanguageFile {
    std::string name;
    std::string text;
    // The table is first made that of problemtools, which forgives less than ours.
    bool as_judge = false;
    // The warnings of C and C++ that nearly always mean a bug become errors.
    bool heeds_warnings = false;
};

// Throws if the file is unreadable or has a fault, with the line and the cause.
LanguageFile read_language_file(const fs::path& file);

// snakejudge/languages.yaml in $XDG_CONFIG_HOME or ~/.config, if it exists. Throws likewise.
LanguageFile users_language_file();

// The built-in table with the changes. With `sanitize`, the fields in a language's `sanitize`
// section replace its own.
Languages languages_with(const LanguageFile& changes, bool sanitize = false);

}  // namespace grader
