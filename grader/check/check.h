// Checks a whole package: its files, and what its validators and submissions do.
//
// The Reading brings the findings on the files. The steps of package_check.h then run programs:
// inputs.cpp the validators, outputs.cpp the checker, submissions.cpp the submissions (for as long
// as time_limit.cpp says), and search.cpp new inputs. All add to one CheckReport.
#pragma once

#include <cstddef>
#include <set>

#include "grader/check/check_report.h"
#include "grader/compile/language.h"
#include "grader/formats/formats.h"
#include "grader/judge/toolbox.h"
#include "grader/judge/validators.h"
#include "grader/run/pool.h"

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
    // A submission stops at the first failing case that gives what its rules require.
    bool quick = false;
    // Codes of findings that will decide nothing.
    std::vector<std::string> ignored;
    // In place of the package's input validators, if it is set.
    fs::path validator;
    // Where runs and validations are looked up and kept, if it is set.
    fs::path store;
    // How many new inputs to try on the submissions, and the seed that they come from.
    std::size_t search_count = 0;
    std::uint64_t seed = 1;
    // In place of the package's own.
    std::optional<double> time_limit;
    // Whether other packages are checked too, which then share the precompiled header.
    bool is_one_of_many = false;
    // If there are any, only the submissions at or below these paths are checked.
    std::vector<fs::path> only;
};

// The inspection's findings, the reading's, and those that only running the package's programs can
// show. The report has the facts of one package.
CheckReport check_package(const Reading& reading, const CheckSettings& settings, Pool& pool,
                          Progress& progress);

// Validates the inputs in these files and folders. One that is a case of the problem gets its
// arguments, and any other those of a case in its folder. Throws if a validator cannot be built.
CheckReport check_loose_inputs(const std::vector<std::string>& paths, Toolbox& toolbox);

// The time limit that `check` infers for a package that states none. Nothing if none of the
// submissions that bound it can be run. Runs are looked up and kept in the `store`, if one is
// named.
std::optional<double> infer_time_limit(Problem problem, const LanguageFile& languages,
                                       const fs::path& store, Pool& pool, Progress& progress);

}  // namespace grader
