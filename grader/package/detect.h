// Tells what kind of problem a folder holds, by the names in it.
#pragma once

#include <optional>
#include <vector>

#include "grader/os/files.h"

namespace grader {

// Whether the folder has a problem.yaml, or Polygon's problem.xml.
bool is_package(const fs::path& folder);
bool is_polygon_package(const fs::path& folder);

// Also one that has lost its problem.yaml, and is still no plain folder of tests.
bool is_meant_as_package(const fs::path& folder);

// Whether a judge takes this as the name of a package's folder or zip.
bool is_package_name(std::string_view name);

// Throws, naming the format, if the path is a problem in one that we do not read.
void refuse_unread_format(const fs::path& path);

// The problems in any format that lie up to three levels below the folder, as in a contest.
std::vector<fs::path> problems_below(const fs::path& folder);

// The nearest problem in any format above the file or folder, if there is one.
std::optional<fs::path> package_holding(const fs::path& path);

}  // namespace grader
