// A check's report for programs. docs/commands.md describes its fields.
#pragma once

#include <cstddef>
#include <string>

#include "grader/check/check_report.h"

namespace grader {

// Findings past this are counted, but not listed.
inline constexpr std::size_t max_json_findings = 10'000;

// Bytes that are not valid UTF-8 become U+FFFD.
std::string render_json(const CheckReport& report);

}  // namespace grader
