// The folder data, as the legacy format has it.
#pragma once

#include "grader/formats/write/shared_files.h"

namespace grader {

// Returns the output validator's flags if all cases have the same, since those go in problem.yaml.
// Otherwise each folder's testdata.yaml has them.
Words add_legacy_cases(Export& result, const Reading& reading);

bool has_one_set_of_flags(const Problem& package);

}  // namespace grader
