// A package's programs, in the form that DOMjudge's importer needs.
#pragma once

#include "grader/formats/write/export.h"

namespace grader {

// DOMjudge takes a folder for a submission only if the zip lists it. It puts all the files of the
// output validator into one folder, and without a build script it compiles only the first source.
void fit_programs_to_domjudge(Export& result);

}  // namespace grader
