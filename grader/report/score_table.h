// A table of solutions by groups, for a terminal.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "grader/judge/result.h"
#include "grader/report/terminal.h"

namespace grader {

// Each row is a name and its score. Columns that do not fit the width go on in a table below.
std::string render_score_table(const std::vector<std::pair<std::string, Score>>& rows,
                               const Palette& palette, std::optional<std::size_t> width);

}  // namespace grader
