// Checks a whole package: its files, and what its validators and submissions do.
#pragma once

#include <cstddef>
#include <set>

#include "grader/check/check_report.h"
#include "grader/compile/language_file.h"
#include "grader/package/read.h"
#include "grader/run/pool.h"
#include "grader/run/progress.h"

namespace grader {

// What someone who knows the problem has found in a package's cases.
struct Inspection {
    // It is exact, so the general checks say no more of what a file named here holds.
    CheckReport report;
    // Indices of the cases with a wrong value. No submission is run on them, so that none is
    // blamed for them.
    std::set<std::size_t> unfit_cases;
    // Of the cases as a whole. These come last.
    std::vector<Finding> audit;
};

struct CheckSettings {
    LanguageFile languages;
    // Only the input validators are run, and only on the package's own inputs.
    bool data_only = false;
    Inspection inspection;
};

// The code of an input that a validator rejects.
inline constexpr const char* invalid_input_code = "invalid-input";

// The inspection's findings, the reading's, and those that only running the package's programs can
// show. The report has the facts of one package.
CheckReport check_package(const PackageReading& reading, const CheckSettings& settings, Pool& pool,
                          Progress& progress);

}  // namespace grader
