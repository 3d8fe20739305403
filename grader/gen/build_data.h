// Builds a package's data: the cases of its list, and each answer that is missing.
//
// The ledger (ledger.h) says which files an earlier run wrote, and from what recipe. A case whose
// recipe has changed is made again, and the Placer (placer.h) puts its files in place without ever
// touching one of the user's. add_case.h enters a new case in the list.
#pragma once

#include <string>
#include <vector>

#include "grader/compile/language.h"
#include "grader/problem/finding.h"
#include "grader/problem/problem.h"
#include "grader/run/pool.h"

namespace grader {

struct DataBuild {
    std::size_t cases_written = 0;
    std::size_t cases_unchanged = 0;
    // Files that an earlier run wrote, and that the list no longer has.
    std::vector<std::string> removed;
    // Inputs that are there under another number now. Their files are not among those removed.
    std::map<std::string, std::string> renamed;
    // A case with an error is left as it was. A warning names a file of the user's that was kept.
    std::vector<Finding> findings;
};

// No file is changed if the list has an error. Throws if the package's settings cannot be read, or
// a validator cannot be built. With `only_input`, it builds that one case of the list and removes
// nothing.
DataBuild build_data(const fs::path& package, const LanguageFile& languages, Pool& pool,
                     Progress& progress, const std::string& only_input = "");

}  // namespace grader
