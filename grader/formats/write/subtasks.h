// The part of scoring that all formats share, and what else a format cannot carry.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grader/formats/formats.h"
#include "grader/formats/write/export.h"
#include "grader/problem/problem.h"

namespace grader {

// The score is the sum over these. A sample is in none.
struct Subtask {
    const TestGroup* group = nullptr;
    double points = 0;
    // Otherwise each case gives its own share.
    bool is_all_or_nothing = false;
};

// Empty for a pass-fail problem. Throws, naming the feature, if the groups do more than that.
std::vector<Subtask> subtasks_of(const Problem& package, bool allows_dependencies = false);

// What the package needs of a judge beyond running a solution on files: "scoring", "interaction",
// "included code" and so on.
std::vector<std::string> features_of(const Reading& reading);

// Throws, naming the first of those that is not among `carried`.
void refuse_all_but(const Reading& reading, const std::vector<std::string>& carried);

// Tries whether an export adds up a solution's cases as its package does.
//
// The formats' rules for groups differ in many small ways. So rather than reason about each, we
// give both sets of groups the same made-up outcomes, and compare what they make of them.

// The settings and groups of an export in one of Kattis' formats, as they will be read.
Problem read_back(const Export& result);

// Adds a warning with an outcome that the two judge differently, if one is found.
void warn_of_other_scores(Export& result, const Problem& before, const Problem& after,
                          bool compares_verdicts = true);

}  // namespace grader
