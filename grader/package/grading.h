// How a package has its solutions graded.
#pragma once

#include <optional>
#include <string>

#include "grader/judge/grade.h"
#include "grader/package/package.h"

namespace grader {

// For any of the package's programs.
SourceRules source_rules_of(const Package& package);

// The package's limits, checkers and rules. A limit that it does not state keeps its default.
GradeOptions grade_options_of(const Package& package);

// Throws if a file is unfit, as tests_in_folder does, though an answer may be empty.
TestSet tests_of(const Package& package);

// A warning if the folder is in a package's data/, and its cases would be judged otherwise there.
std::optional<std::string> warning_of_enclosing_package(const fs::path& tests);

}  // namespace grader
