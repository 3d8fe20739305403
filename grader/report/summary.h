// The report for people: a row for each solution, the reason for each failure, and a count.
#pragma once

#include <string>

#include "grader/report/report.h"
#include "grader/report/terminal.h"

namespace grader {

std::string render_summary(const Report& report, const Palette& palette);

}  // namespace grader
