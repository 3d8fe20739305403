// Zip files whose bytes depend on nothing but the files in them.
#pragma once

#include <string>

#include "grader/formats/write/export.h"

namespace grader {

// Each path in the zip starts with `prefix`. `name` is for errors.
void write_zip(const Export& contents, const std::string& prefix, const fs::path& file,
               const std::string& name);

// Whether write_zip made the file, and no one has since added, removed or changed an entry.
bool is_our_zip(const fs::path& file);

}  // namespace grader
