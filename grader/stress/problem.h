// What stress needs to know of a problem.
#pragma once

#include "grader/stress/probe.h"

namespace grader {

struct StressProblem {
    CaseMaker make_case;
    // A search with no bounds of the user's tries at least these.
    std::size_t essential_cases = 1;
    // The most work that a solution can be given, if that is known.
    std::optional<StressCase> heaviest;

    // A case no larger than the one that failed, on which probe.first_failure succeeded, or else
    // that one. The search has used the indices below `cases_tried`.
    std::function<StressCase(const Failure& failure, std::size_t cases_tried, Probe& probe)> shrink;
    // May be absent.
    std::function<std::vector<Cause>(const Counterexample& found, Probe& probe)> diagnose;
};

}  // namespace grader
