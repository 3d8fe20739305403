// Reads BAPCtools' generators/generators.yaml.
#pragma once

#include "grader/package/case_list.h"

namespace grader {

// The keys that give a file's contents. Each is also that file's ending.
const Words& content_keys();

CaseList read_generators_yaml(const Package& package, const fs::path& file);

// The same YAML in one spelling.
std::string normal_yaml(const std::string& text);

}  // namespace grader
