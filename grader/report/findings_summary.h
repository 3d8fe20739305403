// A check's report for people. Repeats are folded, so that it stays short.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "grader/check/check_report.h"
#include "grader/report/terminal.h"

namespace grader {

// Lines break between words to fit `columns`, if it is given.
std::string render_summary(const CheckReport& report, const Palette& palette,
                           std::optional<std::size_t> columns);

// The part of the summary that lists these, in whole lines.
std::string render_findings(const std::vector<Finding>& findings, const Palette& palette);

}  // namespace grader
