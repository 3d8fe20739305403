// All that a report of stress testing says.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "grader/stress/result.h"

namespace grader {

struct StressReport {
    std::uint64_t seed = 0;
    std::vector<std::string> warnings;
    // Files in the folders of solutions that were not tried.
    std::vector<std::string> passed_over;
    std::vector<StressResult> submissions;

    std::size_t count(Verdict verdict) const {
        return std::ranges::count_if(
            submissions, [&](const StressResult& each) { return each.outcome.verdict == verdict; });
    }

    bool ok() const { return count(Verdict::accepted) == submissions.size(); }
};

}  // namespace grader
