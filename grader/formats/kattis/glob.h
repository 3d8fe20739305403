// The patterns of submissions.yaml: * within one name, and {a,b}.
#pragma once

#include <string_view>

namespace grader {

// False if it has ** or [ ], or braces that are nested or unpaired.
bool is_valid_glob(std::string_view pattern);

// Whether a valid pattern matches the path, or a folder above it.
bool glob_matches(std::string_view pattern, std::string_view path);

}  // namespace grader
