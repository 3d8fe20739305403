// Tests as Codeforces' Polygon names them: the input 01, and its answer 01.a.
#pragma once

#include <vector>

#include "grader/os/files.h"

namespace grader {

bool is_polygon_input(const fs::path& file);
bool is_polygon_answer(const fs::path& file);

// Whether the numbered files among these are inputs. Beside NAME.in files, it takes an answer to
// show that.
bool has_polygon_tests(const std::vector<fs::path>& files);

// As files_below. Of a Polygon package, only those in tests/, since the tests of its validator and
// checker have the same names.
std::vector<fs::path> test_files_below(const fs::path& folder);

}  // namespace grader
