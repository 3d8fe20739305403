// Writes an export whole or not at all, and never over anything of the user's.
#pragma once

#include <string>

#include "grader/formats/write/export.h"

namespace grader {

// The name of the folder, or of the zip without ".zip". Judges take it as the problem's.
std::string short_name_of(const fs::path& out);

// Throws if `out` is the package or is in it.
void require_outside(const fs::path& out, const fs::path& package);

// As a zip if `out` ends in .zip, else as a folder. Throws if there is anything there but an empty
// folder, a folder with exactly these files, or a zip from an earlier export. With `wrap_zip`, the
// zip's files are in a folder of the short name.
void save_export(const Export& contents, const fs::path& out, bool wrap_zip = false);

}  // namespace grader
