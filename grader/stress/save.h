// Adds counterexamples to a folder of tests.
#pragma once

#include "grader/os/files.h"
#include "grader/stress/result.h"

namespace grader {

// Throws now if the folder can neither be written nor made. Changes nothing.
void require_test_folder(const fs::path& folder);

// A .in file below the folder that has the case's input already.
std::optional<fs::path> file_holding(const fs::path& folder, const StressCase& test);

// It follows from the contents, so that runs at the same time either use different names or write
// the same bytes.
std::string name_for(const StressCase& test);

// Writes NAME.in and NAME.ans, and any NAME.yaml and NAME.files. Throws rather than replace other
// contents.
void write_case(const fs::path& folder, const std::string& name, const StressCase& test,
                const std::string& yaml);

// The same, under a name that is free. Returns the file that holds the input.
fs::path save_case(const fs::path& folder, const StressCase& test, const std::string& yaml = "");

// Saves an input that has no answer, under a name that grading passes over. Returns the file.
fs::path save_input(const fs::path& folder, std::string_view input);

}  // namespace grader
