// Adds counterexamples to a folder of tests.
#pragma once

#include "grader/os/files.h"
#include "grader/stress/result.h"

namespace grader {

// Throws now if the folder can neither be written nor made. Changes nothing.
void require_test_folder(const fs::path& folder);

// Saves NAME.in and NAME.ans, unless some .in file below the folder has this input already.
// Returns the file that holds the input. No file loses its contents.
fs::path save_case(const fs::path& folder, const StressCase& test);

// Saves an input that has no answer, under a name that grading passes over. Returns the file.
fs::path save_input(const fs::path& folder, std::string_view input);

}  // namespace grader
