// Every run that stress makes of a solution goes through here.
#pragma once

#include "grader/compile/program.h"
#include "grader/stress/crew.h"
#include "grader/stress/result.h"

namespace grader {

class WarmPool;

// A solution under test. Any number of jobs may run it at once.
class Testee {
public:
    // The build has a program. It and the pool outlive this. With no pool, every run is cold.
    explicit Testee(const Build& build, WarmPool* warm = nullptr) : build_(build), warm_(warm) {}

    // The real limit, with the language's allowance.
    double cpu_limit() const { return build_.program->limits.cpu_seconds; }

    // For search, shrinking and diagnosis, which only need the verdict that run_cold would give
    // under this CPU limit. It starts warm if it can.
    Trial run(const StressCase& test, double cpu_seconds, Job& job) const;

    // In a fresh process under the real limits, exactly as grading runs it.
    Trial run_cold(const StressCase& test, Job& job) const;

private:
    Trial judged(const StressCase& test, Execution execution) const;

    const Build& build_;
    WarmPool* warm_;
};

}  // namespace grader
