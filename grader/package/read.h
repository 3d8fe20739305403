// Reads a package, and says what is wrong with its files. No program is run.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/package/detect.h"
#include "grader/package/package.h"
#include "grader/problem/finding.h"

namespace grader {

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

// Gives the arguments that a case with that name, such as "secret/1", would get in a Kattis
// package. With `own_yaml`, that stands for the case's own settings file. Any number of jobs may
// call it at once.
using SettingsLookup =
    std::function<TestCase(const std::string& name, const std::optional<std::string>& own_yaml)>;

// `unwritten` holds what some of the package's settings files are going to say, by their paths.
SettingsLookup settings_lookup(const fs::path& folder,
                               const std::map<std::string, std::string>& unwritten = {});

// Reads only what grading needs: problem.yaml, data/ and any output validator. Throws, with the
// place and the cause, if solutions cannot be judged by it. Harmless faults are added to
// `warnings`, one line for each kind.
Package read_package_for_grading(const fs::path& folder,
                                 std::vector<std::string>* warnings = nullptr);

}  // namespace grader
