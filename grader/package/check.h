// Checks a whole package: its files, and what its validators and submissions do.
#pragma once

#include <atomic>
#include <cstddef>
#include <set>

#include "grader/compile/language_file.h"
#include "grader/package/read.h"
#include "grader/report/findings.h"

namespace grader {

// Jobs write it, and any thread may read it meanwhile.
struct CheckProgress {
    std::atomic<const char*> stage = "Reading";
    std::atomic<std::size_t> done = 0;
    std::atomic<std::size_t> total = 0;

    void begin(const char* name, std::size_t steps) {
        done = 0;
        total = steps;
        stage = name;
    }
};

struct CheckOptions {
    int jobs = 1;
    LanguageFile languages;
    // Only the input validators are run, and only on the package's own inputs.
    bool data_only = false;
    // Indices of cases that the caller has found to be wrong. No submission is run on them, so that
    // none is blamed for them.
    std::set<std::size_t> unfit_cases;
};

// The code of an input that a validator rejects.
inline constexpr const char* invalid_input_code = "invalid-input";

// The reading's findings, and those that only running the package's programs can show. The report
// has the facts of one package.
CheckReport check_package(const PackageReading& reading, const CheckOptions& options,
                          CheckProgress& progress);

}  // namespace grader
