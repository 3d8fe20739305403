// Checks a whole package: its files, and what its validators and submissions do.
#pragma once

#include "grader/compile/compiler.h"
#include "grader/judge/progress.h"
#include "grader/package/read.h"
#include "grader/report/findings.h"

namespace grader {

// The reading's findings, and those that only running the package's programs can show.
CheckReport check_package(const PackageReading& reading, int jobs, Compiler& compiler,
                          Progress& progress);

}  // namespace grader
