// What solutions are graded on, and how.
#pragma once

#include "grader/judge/grade.h"

namespace grader {

struct Task {
    TestSet tests;
    GradeOptions options;
};

// Of a package, or else of a folder of cases, whose answers may be empty if the caller has a
// checker. Throws if solutions cannot be judged by it.
Task task_at(const fs::path& path, bool has_checker);

}  // namespace grader
