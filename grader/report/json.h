// The report for programs. docs/commands.md describes its fields.
#pragma once

#include <string>

#include "grader/report/report.h"

namespace grader {

// Bytes that are not valid UTF-8 become U+FFFD.
std::string render_json(const Report& report);

}  // namespace grader
