// The report of stress testing for people.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grader/report/stress_report.h"
#include "grader/report/terminal.h"
#include "grader/run/progress.h"

namespace grader {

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
