// The report for spreadsheets: a row for each solution. docs/reports.md describes its columns.
#pragma once

#include <string>
#include <string_view>

#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

// A field of one line that a spreadsheet takes for text: no formula, date or rounded number.
std::string csv_text(std::string_view bytes);

void write_csv(const Report& report, const Sink& sink);

}  // namespace grader
