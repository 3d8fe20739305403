// What a solution gets for a problem with groups.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/judge/verdict.h"

namespace grader {

struct GroupResult {
    std::string name;
    // Empty if the group was not run.
    std::optional<Verdict> verdict;
    double score = 0;
    // Whether it holds cases, and not only other groups.
    bool has_cases = false;
};

struct Standing {
    Verdict verdict = Verdict::accepted;
    // Empty unless the problem is scored.
    std::optional<double> score;
    // Whether it is accepted with the best score, or on every secret case if there is no best.
    bool is_full = false;
    // The cause of a JE that is no case's.
    std::string fault;
    // All but the root, in the problem's order.
    std::vector<GroupResult> groups;
};

// To six decimals at most, as in "30" and "12.5".
std::string shown_score(double score);

// Allows for the rounding of sums and of graders' output.
bool is_within(double score, double least, double most);

}  // namespace grader
