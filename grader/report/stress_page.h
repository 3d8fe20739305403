// The report of stress testing for a browser, for any problem.
#pragma once

#include <string>

#include "grader/report/stress_report.h"

namespace grader {

// One self-contained page with no script: each solution, its input, and both outputs.
std::string render_page(const StressReport& report);

}  // namespace grader
