// The report for CI systems: a suite for each solution, and a test for each case.
#pragma once

#include "grader/os/files.h"
#include "grader/report/report.h"

namespace grader {

void write_junit(const Report& report, const Sink& sink);

}  // namespace grader
