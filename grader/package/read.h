// Reads a package, and says what is wrong with its files. No program is run.
#pragma once

#include <vector>

#include "grader/package/package.h"
#include "grader/report/findings.h"

namespace grader {

// Whether the folder has a problem.yaml.
bool is_package(const fs::path& folder);

struct PackageReading {
    // As much as could be read.
    Package package;
    // Of layout, names, text rules and the YAML files.
    std::vector<Finding> findings;
    // False if a finding leaves in doubt how solutions are to be judged.
    bool can_judge = true;
};

// Throws only if a file or folder cannot be read.
PackageReading read_package(const fs::path& folder);

// Reads only what grading needs: problem.yaml, data/ and any output validator. Throws, with the
// place and the cause, if solutions cannot be judged by it.
Package read_package_for_grading(const fs::path& folder);

}  // namespace grader
