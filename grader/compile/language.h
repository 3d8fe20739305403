// The table of languages. docs/languages.md explains the fields.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/run/execution.h"

namespace grader {

// Source text as editors save it, turned into what a compiler reads.

// What a language's compiler accepts.
enum class Encoding {
    bytes,     // Anything that extends ASCII.
    utf8,      // Only UTF-8.
    declared,  // UTF-8, or what a `coding:` comment in the first two lines names.
};

// Drops a byte order mark and converts UTF-16. Where UTF-8 is needed and the text is not that, it
// is read as CP949, and failing that as Latin-1.
std::string recoded(std::string text, Encoding accepted);

using Words = std::vector<std::string>;

struct Language {
    std::string name;
    Words extensions;

    Words tools;
    std::string runtime;
    std::string package;
    Words interpreters;
    Words locate;

    std::string source;
    Encoding encoding = Encoding::utf8;
    Words headers;
    Words entry_points;
    std::vector<Words> compile;
    Words flags;
    // An object of ours that is linked into the program.
    std::string linked;
    Words error_signs;
    std::optional<std::string> probe;

    Words run;
    Words readable;
    Words environment;
    double time_factor = 1;
    double memory_factor = 1;
    double extra_seconds = 0;
    double extra_memory_mib = 0;
    Words out_of_memory_signs;

    Words sanitizer_flags;
    // Set exactly when the commands build with sanitizers.
    std::string sanitizer_package;
    // Flags to add to the compile command, one at a time, for a source that fails without.
    Words dialects;
    // What the language file adds to the system's own files: headers, libraries, modules.
    std::vector<fs::path> users_files;
    // Whether a class must be named after its file, as it must on a judge.
    bool keeps_file_name = false;
    // A program whose build fills the {scratch} that every other build starts with a copy of.
    std::string primer;
    // The built-in dialects are no part of a stored key, so that the keys of version 1 still hold.
    bool has_own_dialects = false;

    bool is_run_by_class() const { return source.find("{public_class}") != std::string::npos; }
    bool is_sanitized() const { return !sanitizer_package.empty(); }
};

using Languages = std::vector<Language>;

// By the file's extension: as it is written, and failing that in lower case. Null if none.
const Language* language_of(const Languages& languages, const fs::path& file);

// Whether the extension is of a language that contestants use and the table lacks.
bool is_in_unsupported_language(const fs::path& file);

// The language that an interpreter such as /usr/bin/python3.11 runs. Null if none.
const Language* language_run_by(const Languages& languages, const fs::path& interpreter);

// What the package formats call the language, or its variants with a library. The plain one first.
Words codes_of(const std::string& language);

Limits with_allowances(Limits limits, const Language& language);

using Placeholders = std::map<std::string, std::string>;

// Replaces each {name} that has a value. Other braces stay, and values are not expanded again.
std::string expand(std::string_view pattern, const Placeholders& values);
Words expand(const Words& patterns, const Placeholders& values);

// With `words` in place of each word that equals `slot`.
Words spliced(const Words& command, std::string_view slot, const Words& words);

// Reads the built-in table of languages, and a user's changes to it.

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
