// Tries whether an export adds up a solution's cases as its package does.
//
// The formats' rules for groups differ in many small ways. So rather than reason about each, we
// give both sets of groups the same made-up outcomes, and compare what they make of them.
#pragma once

#include "grader/formats/write/export.h"
#include "grader/problem/problem.h"

namespace grader {

// The settings and groups of an export in one of Kattis' formats, as they will be read.
Problem read_back(const Export& result);

// Adds a warning with an outcome that the two judge differently, if one is found.
void warn_of_other_scores(Export& result, const Problem& before, const Problem& after,
                          bool compares_verdicts = true);

}  // namespace grader
