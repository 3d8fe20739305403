// Checks a problem package, and holds one for Snake to the reference solver as well.
#pragma once

#include "grader/compile/language_file.h"
#include "grader/package/read.h"
#include "grader/report/findings.h"

namespace cli {

// All that `check PACKAGE` does. `fix` cleans the form of a Snake package's data first.
grader::CheckReport check_package(grader::PackageReading reading, bool fix, int jobs,
                                  const grader::LanguageFile& languages);

// Only whether the data is sound: the reading's findings, the input validators, and Snake's
// answers. No submission is run, and strength is not measured.
grader::CheckReport check_package_data(const grader::PackageReading& reading, int jobs);

}  // namespace cli
