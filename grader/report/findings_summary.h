// A check's report for people. Repeats are folded, so that it stays short.
#pragma once

#include <string>

#include "grader/report/findings.h"
#include "grader/report/terminal.h"

namespace grader {

std::string render_summary(const CheckReport& report, const Palette& palette);

}  // namespace grader
