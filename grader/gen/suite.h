// Writes secret data for a package from its validators, its cases and its accepted solutions.
//
// For each subtask it makes thousands of candidates from the model of the input, notes their traits
// (traits.h), keeps the few that together have the most (choose.h), and enters those in the package
// (add_case.h).
#pragma once

#include "grader/gen/build_data.h"

namespace grader {

inline constexpr std::size_t default_suite_size = 60;

struct SuiteSettings {
    // The most cases to add.
    std::size_t count = default_suite_size;
    std::uint64_t seed = 1;
    LanguageFile languages;
};

struct Suite {
    // Each new input's file, and what it is for.
    std::vector<std::pair<fs::path, std::string>> cases;
    // What could not be built, and where the accepted solutions disagree.
    std::vector<Finding> findings;
};

// The package's listed data has been built. Throws if it has no validator, no valid case or no
// accepted solution.
Suite add_suite(const fs::path& package, const SuiteSettings& settings, Pool& pool,
                Progress& progress);

}  // namespace grader
