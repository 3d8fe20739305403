// The report for programs. docs/reports.md describes its fields.
#pragma once

#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// Bytes that are not valid UTF-8 become U+FFFD.
void write_json(const Report& report, const Sink& sink);

}  // namespace grader
