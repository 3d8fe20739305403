// The report for people: a row for each solution, the reason for each failure, and a count.
#pragma once

#include <optional>
#include <string>

#include "grader/report/report.h"
#include "grader/report/terminal.h"

namespace grader {

Colour colour_of(Verdict verdict);

// With the width of a terminal, paths are shortened until the rows fit. With none they stay whole.
std::string render_summary(const Report& report, const Palette& palette,
                           std::optional<std::size_t> width = std::nullopt);

}  // namespace grader
