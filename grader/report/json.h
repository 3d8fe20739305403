// The reports for programs. docs/reports.md and docs/commands.md describe their fields.
#pragma once

#include <cstddef>
#include <string>

#include "grader/check/check_report.h"
#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// Bytes that are not valid UTF-8 become U+FFFD.
void write_json(const Report& report, const Sink& sink);

// A check's report for programs. docs/commands.md describes its fields.

// Findings past this are counted, but not listed.
inline constexpr std::size_t max_json_findings = 10'000;

// Bytes that are not valid UTF-8 become U+FFFD.
std::string render_json(const CheckReport& report);

// The report of stress testing for programs. docs/commands.md describes its fields.

// Bytes that are not valid UTF-8 become U+FFFD.
std::string render_json(const StressReport& report);

}  // namespace grader
