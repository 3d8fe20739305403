// A package as some judge wants it: a list of files, and what was lost on the way. Nothing is
// written here; save.h does that.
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

    // Each throws if the path is taken.
    void copy(const std::string& path, const fs::path& source);
    void write(const std::string& path, std::string bytes);
};

}  // namespace grader
