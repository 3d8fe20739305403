// Reads Snake inputs and answers strictly, and turns their faults into findings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/audit.h"
#include "grader/check/check_report.h"
#include "grader/problem/case_files.h"
#include "grader/run/pool.h"

namespace cli {

// Turns the audit of a set of Snake tests into findings.

// Adds duplicates, bounds never reached, and survivors. `place` stands for the set as a whole.
grader::Strength audit(std::vector<grader::Finding>& findings,
                       const std::vector<generator::SolvedGame>& tests, const std::string& place,
                       grader::Pool& pool);

struct CheckedCase {
    std::vector<grader::CheckedFile> files;
    // An input with no answer, or the reverse. No rewrite mends these.
    std::vector<grader::Finding> unpaired;
    // Whether the input has the values of a valid game.
    bool is_game = false;
    // Set for a test case whose input and answer have the right values.
    std::optional<generator::SolvedGame> test;
    // Whether a line of the input is a turn, and whether it opens as a game does or is too short to
    // tell.
    bool has_turn = false;
    bool opens_as_game = false;
};

// One of `case_count`, which share the room for findings. Throws if a file cannot be read.
CheckedCase check_case(const grader::CaseFiles& files, std::size_t case_count);

}  // namespace cli
