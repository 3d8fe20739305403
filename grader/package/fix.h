// Adds a checked file to a report, or cleans it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/report/findings.h"

namespace grader {

inline constexpr const char* cannot_fix_code = "cannot-fix";

struct CheckedFile {
    std::string name;
    std::vector<Finding> findings;
    // Set if there are findings, and these bytes would remove them all.
    std::optional<std::string> cleaned;
};

// With `fix`, a file whose only faults are of form is rewritten, and listed among the fixes.
void add_file(CheckReport& report, const CheckedFile& file, bool fix);

}  // namespace grader
