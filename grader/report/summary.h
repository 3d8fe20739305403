// The reports for people. That of `grade` has a row for each solution, the reason for each failure,
// and a count.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "grader/check/check_report.h"
#include "grader/judge/result.h"
#include "grader/report/report.h"
#include "grader/report/terminal.h"
#include "grader/run/pool.h"

namespace grader {

// A table of solutions by groups, for a terminal.

// Each row is a name and its score. Columns that do not fit the width go on in a table below.
std::string render_score_table(const std::vector<std::pair<std::string, Score>>& rows,
                               const Palette& palette, std::optional<std::size_t> width);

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

// A check's report for people. Repeats are folded, so that it stays short.

// Lines break between words to fit `columns`, if it is given.
std::string render_summary(const CheckReport& report, const Palette& palette,
                           std::optional<std::size_t> columns);

// One line on the limit, and on those that would do. Empty if there is none.
std::string render_time_limit(const PackageFacts& package);

// The part of the summary that lists these, in whole lines.
std::string render_findings(const std::vector<Finding>& findings, const Palette& palette);

// The report of stress testing for people.

// One solution's part. `picture` is the problem's drawing of the counterexample, in whole lines,
// or empty. Prose is wrapped at `width`; inputs and commands never are. The verdict's reason and
// hint are wrapped only at the `columns` of a terminal.
std::string render_result(const StressResult& result, std::string_view picture,
                          const Palette& palette, std::size_t width,
                          std::optional<std::size_t> columns = std::nullopt);

// The line after the parts of several solutions.
std::string render_count(const StressReport& report, const Palette& palette);

// What is known of why the solution fails, as printable paragraphs of one line each.
std::vector<std::string> explain(const Counterexample& found);

// "searching: 1,200 runs  a.cpp (2 of 6)", where `index` counts from 0.
std::string describe_progress(const Progress& progress, std::string_view name, std::size_t index,
                              std::size_t count);

}  // namespace grader
