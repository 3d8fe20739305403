// The report for programs. docs/reports.md describes its fields.
#pragma once

#include <string>

#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// Bytes that are not valid UTF-8 become U+FFFD.
void write_json(const Report& report, const Sink& sink);

// The same, in one piece.
std::string render_json(const Report& report);

}  // namespace grader
