// Reads a package, and says what is wrong with its files. No program is run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/package/package.h"
#include "grader/problem/finding.h"

namespace grader {

// Whether the folder has a problem.yaml, or Polygon's problem.xml.
bool is_package(const fs::path& folder);

// Also one that has lost its problem.yaml, and is still no plain folder of tests.
bool is_meant_as_package(const fs::path& folder);

// Whether a judge takes this as the name of a package's folder or zip.
bool is_package_name(std::string_view name);

struct PackageReading {
    // As much as could be read.
    Package package;
    // Of layout, names, text rules and the YAML files.
    std::vector<Finding> findings;
    // False if a finding leaves in doubt how solutions are to be judged.
    bool can_judge = true;
    // The files that count as part of the package, relative to its folder and in order.
    std::vector<std::string> files;
};

// Throws only if a file or folder cannot be read. The rules for contents take reading every file.
PackageReading read_package(const fs::path& folder, bool checks_contents = true);

// The arguments that cases with these names, such as "secret/1", would get in a Kattis package.
// `unwritten` holds settings files that it does not have yet, by their paths within it.
std::vector<TestCase> settings_of_cases(const fs::path& folder,
                                        const std::vector<std::string>& names,
                                        const std::map<std::string, std::string>& unwritten);

// The nearest package above the file or folder, if there is one.
std::optional<fs::path> package_holding(const fs::path& path);

// Reads only what grading needs: problem.yaml, data/ and any output validator. Throws, with the
// place and the cause, if solutions cannot be judged by it. Harmless faults are added to
// `warnings`, one line for each kind.
Package read_package_for_grading(const fs::path& folder,
                                 std::vector<std::string>* warnings = nullptr);

}  // namespace grader
