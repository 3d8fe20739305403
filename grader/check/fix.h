// Adds a checked file to a report, or cleans it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/check/check_report.h"

namespace grader {

inline constexpr const char* cannot_fix_code = "cannot-fix";

struct CheckedFile {
    std::string name;
    std::vector<Finding> findings;
    // Set if there are findings, and these bytes would remove them all.
    std::optional<std::string> cleaned;
};

// Rewrites a file whose only faults are of form, and reports that or the failure. Returns whether
// the file was rewritten.
bool fix_file(CheckReport& report, const CheckedFile& file);

// With the findings that remain after `fix`.
void add_file(CheckReport& report, const CheckedFile& file, bool fix);

}  // namespace grader
