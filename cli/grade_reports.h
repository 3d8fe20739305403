// The reports of the grade command, with a replay of each game that a solution fails.
#pragma once

#include <vector>

#include "cli/flags.h"
#include "grader/judge/test_set.h"
#include "grader/report/report.h"

namespace cli {

// Writes each report that was asked for, and prints the summary unless one of them takes stdout.
void write_grade_reports(const Arguments& arguments, const grader::Report& report,
                         const std::vector<grader::TestCase>& cases);

}  // namespace cli
