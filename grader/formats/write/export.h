// A package as some judge wants it: a list of files, and what was lost on the way. Nothing is
// written until save_export() is called.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grader/problem/test_set.h"

namespace grader {

struct ExportFile {
    TestData data;
    bool executable = false;
    // Whether it is written as grading reads it: with LF for CRLF, and no byte order mark.
    bool needs_cleaning = false;
};

// Hands over the bytes in pieces, so that a large file is not held whole.
void for_each_block(const ExportFile& file, const std::function<void(std::string_view)>& take);

struct Export {
    // By path. This order is the zip's.
    std::map<std::string, ExportFile> files;
    // Losses after which the judge may give other verdicts than the package does.
    std::vector<std::string> warnings;
    // All other losses, and what is left to do by hand.
    std::vector<std::string> notes;
    // The package's files that are here in some form. The rest are reported as left out.
    std::set<fs::path> carried;
    // Folders that get an entry of their own in a zip, each ending in a slash.
    std::set<std::string> listed_folders;

    // Holds files that were made on the way.
    std::shared_ptr<const TemporaryFolder> temporary;

    // Each throws if the path is taken.
    void copy(const std::string& path, const fs::path& source);
    void write(const std::string& path, std::string bytes);
};

// Writes an export whole or not at all, and never over anything of the user's.

// The name of the folder, or of the zip without ".zip". Judges take it as the problem's.
std::string short_name_of(const fs::path& out);

// Throws if `out` is the package or is in it.
void require_outside(const fs::path& out, const fs::path& package);

// As a zip if `out` ends in .zip, else as a folder. Throws if there is anything there but an empty
// folder, a folder with exactly these files, or a zip from an earlier export. With `wrap_zip`, the
// zip's files are in a folder of the short name.
void save_export(const Export& contents, const fs::path& out, bool wrap_zip = false);

// Zip files whose bytes depend on nothing but the files in them.

// Each path in the zip starts with `prefix`. `name` is for errors.
void write_zip(const Export& contents, const std::string& prefix, const fs::path& file,
               const std::string& name);

// Whether write_zip made the file, and no one has since added, removed or changed an entry.
bool is_our_zip(const fs::path& file);

}  // namespace grader
