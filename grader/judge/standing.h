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
    // Whether it is accepted on every case that was run, with the best score if it has a best.
    bool is_full = false;
};

struct Standing {
    Verdict verdict = Verdict::accepted;
    // Empty unless the problem is scored.
    std::optional<double> score;
    // Empty unless the problem has a best score.
    std::optional<double> best_score;
    // Whether it is accepted with the best score, or on every secret case if there is no best.
    bool is_full = false;
    // The cause of a JE that is no case's.
    std::string fault;
    // All but the root, in the problem's order.
    std::vector<GroupResult> groups;

    // For people, to whom AC means full marks.
    Verdict shown_verdict() const {
        return verdict == Verdict::accepted && !is_full ? Verdict::partly_accepted : verdict;
    }
};

// To six decimals at most, as in "30" and "12.5".
std::string shown_score(double score);

// "30/100", or "30" if there is no best score.
std::string shown_score(double score, std::optional<double> best);

// Allows for the rounding of sums and of graders' output.
bool is_within(double score, double least, double most);

}  // namespace grader
