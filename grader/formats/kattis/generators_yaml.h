// Reads BAPCtools' generators/generators.yaml.
#pragma once

#include "grader/problem/case_list.h"
#include "grader/problem/problem.h"

namespace grader {

// `file` is for the findings. Throws if the list is past a limit.
CaseList read_generators_yaml(const Problem& package, const fs::path& file,
                              const std::string& text);

// The text with `entry`, such as "a: b", as the last of the key `data` that stands there. All else
// is kept as it is. Odd YAML can mislead this, so read the result before you use it.
std::string with_entry(const std::string& text, Position data_key, const std::string& entry);

// The same YAML in one spelling.
std::string normal_yaml(const std::string& text);

}  // namespace grader
