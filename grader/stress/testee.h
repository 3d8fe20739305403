// Every run that stress makes of a solution goes through here.
#pragma once

#include "grader/compile/program.h"
#include "grader/stress/crew.h"
#include "grader/stress/result.h"

namespace grader {

// A solution under test. Any number of jobs may run it at once.
class Testee {
public:
    // The build has a program, and outlives this.
    explicit Testee(const Build& build) : build_(build) {}

    // The real limit, with the language's allowance.
    double cpu_limit() const { return build_.program->limits.cpu_seconds; }

    // For search, shrinking and diagnosis, which only need the verdict that run_cold would give
    // under this CPU limit.
    Trial run(const StressCase& test, double cpu_seconds, Job& job) const;

    // In a fresh process under the real limits, exactly as grading runs it.
    Trial run_cold(const StressCase& test, Job& job) const;

private:
    Trial judged(const StressCase& test, Execution execution) const;

    const Build& build_;
};

}  // namespace grader
