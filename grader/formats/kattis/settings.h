// The settings that cases inherit from the folders above them.
#pragma once

#include "grader/formats/reader.h"

namespace grader {

// Only a case's arguments are set in these.
using CaseSettings = TestCase;

// Each gives `settings` with what the file sets, if it exists: the folder's testdata.yaml or
// test_group.yaml, or a case's own file.
CaseSettings with_folder_settings(PackageReader& reader, const std::string& folder,
                                  CaseSettings settings);
CaseSettings with_case_settings(PackageReader& reader, const std::string& file,
                                CaseSettings settings);

// The path of the folder's settings: the format's own file, or else the other format's.
std::string settings_file_of(const PackageReader& reader, const std::string& folder);

// What holds where no folder says otherwise.
CaseSettings package_settings(PackageReader& reader);

}  // namespace grader
