// Adds a counterexample to a package, so that it stays part of it.
#pragma once

#include "grader/compile/language.h"
#include "grader/problem/problem.h"
#include "grader/problem/test_writer.h"
#include "grader/run/pool.h"
#include "grader/stress/result.h"

namespace grader {

struct SavedCase {
    // The file that holds the input.
    fs::path input;
    // What is left for the user to do, or nothing.
    std::string warning;
};

// Saves the case in the folder, with the files and arguments that its answer rests on, unless some
// .in file below the folder has this input already. If the folder is a group of a package's
// generators.yaml, the case is kept in generators/stress, entered in the list and built from there.
// No file loses its contents.
SavedCase add_case(const fs::path& folder, const StressCase& test, const LanguageFile& languages,
                   Pool& pool);

// The same for the named cases of a suite, in a group such as "data/secret" of the package at
// `root`. They are kept in generators/suite, and numbered unless the list numbers them.
std::vector<SavedCase> add_cases(const fs::path& root, const fs::path& group,
                                 std::vector<NewCase> cases, const LanguageFile& languages,
                                 Pool& pool);

}  // namespace grader
