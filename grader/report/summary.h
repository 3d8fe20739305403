// The report for people: a row for each solution, the reason for each failure, and a count.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/report/report.h"
#include "grader/report/terminal.h"

namespace grader {

// With the width of a terminal, paths are shortened until the rows fit. With none they stay whole.
std::string render_summary(const Report& report, const Palette& palette,
                           std::optional<std::size_t> width = std::nullopt);

// The summary of stress testing shares the rest.

// The width of the verdicts' column. Reasons start below the path beside it.
inline constexpr std::string_view reason_indent = "     ";

Colour colour_of(Verdict verdict);

// A message as whole printable lines, with those after the first indented a little more. `label`
// leads the first as it is, so it may be coloured. Empty if both are.
std::string reason_lines(std::string_view message, std::string_view label = "");

// "1 of 4 solutions accepted, 2 WA, 1 CE", where `success` is "accepted".
std::string count_of_verdicts(const std::vector<Verdict>& verdicts, std::string_view success);

}  // namespace grader
