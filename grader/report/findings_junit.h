// A check's report for CI systems.
#pragma once

#include <string>

#include "grader/check/check_report.h"

namespace grader {

// A test for each file or folder that was checked or has a finding, which any error fails, and a
// skipped one for each part that was not checked.
std::string render_junit(const CheckReport& report);

}  // namespace grader
