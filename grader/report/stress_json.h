// The report of stress testing for programs. docs/commands.md describes its fields.
#pragma once

#include <string>

#include "grader/report/stress_report.h"

namespace grader {

// Bytes that are not valid UTF-8 become U+FFFD.
std::string render_json(const StressReport& report);

}  // namespace grader
