// Looks through test files for what would make verdicts wrong, before anything runs.
#pragma once

#include <string>
#include <vector>

#include "grader/problem/test_set.h"

namespace grader {

// Warnings about the cases' files, at most one of each kind. Throws if a file is unfit. The
// contents of small files are left in the cases, so that they need not be read again.
std::vector<std::string> data_warnings(std::vector<TestCase>& cases,
                                       EmptyAnswer empty = EmptyAnswer::refuse);

}  // namespace grader
