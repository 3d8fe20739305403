// Adds a checked Snake file to a report, or cleans it.
#pragma once

#include "cli/check_files.h"

namespace cli {

inline constexpr const char* cannot_fix_code = "cannot-fix";

// With `fix`, a file whose only faults are of form is rewritten, and listed among the fixes.
void add_file(grader::CheckReport& report, const CheckedFile& file, bool fix);

}  // namespace cli
