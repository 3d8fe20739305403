// The reports of the grade command: their flags, where they go, and the summary.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.h"
#include "grader/judge/test_set.h"
#include "grader/report/report.h"

namespace cli {

// `flags`, and then one for each kind of report.
std::vector<Flag> with_report_flags(std::vector<Flag> flags);

// Throws now what would go wrong with the reports after all the work.
void require_report_files(const Arguments& arguments);

// Writes each report that was asked for, and prints the summary unless one of them takes stdout.
void write_reports(const Arguments& arguments, const grader::Report& report,
                   const std::vector<grader::TestCase>& cases);

}  // namespace cli
