// Finds the Snake inputs and answers that a user's paths stand for, and reads each strictly.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/audit.h"
#include "grader/report/findings.h"

namespace cli {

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

struct CheckedFile {
    std::string name;
    std::vector<grader::Finding> findings;
    // Set if there are findings, and these bytes would remove them all.
    std::optional<std::string> cleaned;
};

struct CheckedCase {
    std::vector<CheckedFile> files;
    // An input with no answer, or the reverse. No rewrite mends these.
    std::vector<grader::Finding> unpaired;
    // Whether the input has the values of a valid game.
    bool is_game = false;
    // Set for a test case whose input and answer have the right values.
    std::optional<generator::SolvedGame> test;
};

// Throws if a file cannot be read.
CheckedCase check_case(const CaseFiles& files);

}  // namespace cli
