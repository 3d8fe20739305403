// Finds the inputs and answers that a user's paths stand for, to check them. Unlike a TestSet, the
// list keeps the files that lack a partner, and every answer of an input.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/os/files.h"

namespace grader {

// Tests as Codeforces' Polygon names them: the input 01, and its answer 01.a.

bool is_polygon_input(const fs::path& file);
bool is_polygon_answer(const fs::path& file);

// Whether the numbered files among these are inputs. Beside NAME.in files, it takes an answer to
// show that.
bool has_polygon_tests(const std::vector<fs::path>& files);

// As files_below. Of a Polygon package, only those in tests/, since the tests of its validator and
// checker have the same names.
std::vector<fs::path> test_files_below(const fs::path& folder);

// An input, its answer files, or both.
struct CaseFiles {
    std::optional<std::string> input;
    // NAME.ans before NAME.out, as grading uses the first.
    std::vector<std::string> answers;
    // Then it is a test case, and must have both.
    bool in_folder = false;
};

// No file appears twice. Throws if a folder cannot be read, or holds no input.
std::vector<CaseFiles> list_cases(const std::vector<std::string>& paths);

bool is_input_file(const std::string& path);
bool is_answer_file(const std::string& path);

// Where the answer's input would be.
std::string input_of_answer(const fs::path& answer);

}  // namespace grader
