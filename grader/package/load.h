// Makes a Problem of a package or a folder. What these do not state is settled here.
#pragma once

#include <optional>
#include <string>

#include "grader/package/package.h"
#include "grader/problem/problem.h"

namespace grader {

// For any of the package's programs.
SourceRules source_rules_of(const Package& package);

// As a class is graded by it: a limit that it does not state is the grader's own, and the cases
// are read as clean files.
Problem problem_of(const Package& package);

// As a judge would take it, for `check` and `export`.
Problem problem_as_judges_take(const Package& package);

// The languages in which a judge would build the package's programs.
LanguageFile languages_of_judge(const Package& package, LanguageFile users);

// Of a package, or else of a folder of cases, whose answers may be empty if the caller has a
// checker. Throws if solutions cannot be judged by it.
Problem problem_at(const fs::path& path, bool has_checker);

// Adds what making new cases takes of the problem's package: its validators, its accepted solutions
// and its seeded generators.
void add_programs_of_package(Problem& problem);

// A warning if the folder is in a package's data/, and its cases would be judged otherwise there.
std::optional<std::string> warning_of_enclosing_package(const fs::path& tests);

}  // namespace grader
