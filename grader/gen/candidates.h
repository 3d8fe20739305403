// Makes the candidates for one subtask of a suite, finds their traits, and keeps the best.
#pragma once

#include "grader/gen/suite.h"
#include "grader/gen/traits.h"
#include "grader/problem/test_writer.h"
#include "grader/stress/general_cases.h"

namespace grader {

// One subtask's part of the suite.
struct Portion {
    std::size_t count = 0;
    // Of the time and the bytes.
    double share = 1;
    // Each gets a case that it fails.
    std::vector<const Submission*> to_fail;
    // If set, it is told the slowest accepted run before those are built.
    std::function<void(double seconds)> fit_time_limit;
};

// From small to large. What went wrong or is lacking goes into the suite's findings.
std::vector<NewCase> run_for_best_cases(const std::shared_ptr<GeneralCases>& cases,
                                        Tracers& tracers, const Portion& portion,
                                        Progress& progress, Suite& suite);

}  // namespace grader
