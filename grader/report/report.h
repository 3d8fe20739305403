// All that a report says. Each renderer turns this value, and nothing else, into text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "grader/judge/result.h"

namespace grader {

struct Report {
    // Before any language's allowances.
    Limits limits;
    // In the test set, whether or not they were run.
    std::size_t case_count = 0;
    std::vector<std::string> warnings;
    std::vector<Submission> submissions;
    // Files in the folders of solutions that were not graded.
    std::vector<std::string> passed_over;

    std::size_t count(Verdict verdict) const {
        return std::count_if(submissions.begin(), submissions.end(),
                             [&](const Submission& each) { return each.verdict() == verdict; });
    }

    bool ok() const { return count(Verdict::accepted) == submissions.size(); }
};

}  // namespace grader
