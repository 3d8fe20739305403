// Runs a failed solution on further cases, within a budget of time.
#pragma once

#include "grader/stress/search.h"
#include "grader/stress/stopwatch.h"

namespace grader {

struct ProbeLimits {
    // No run starts after this much wall time.
    double budget_seconds = 0;
    // CPU time for a light case, and for any other.
    double light_seconds = 0;
    double heavy_seconds = 0;

    double seconds_for(const StressCase& test) const {
        return test.light ? light_seconds : heavy_seconds;
    }
};

// What a problem's shrinker and diagnosis see of the solution. The budget starts when it is made.
class Probe {
public:
    Probe(const Testee& testee, Verdict sought, ProbeLimits limits, Crew& crew,
          std::atomic<std::size_t>& runs)
        : testee_(testee), sought_(sought), limits_(limits), crew_(crew), runs_(runs) {}

    // The lowest index whose case gets the verdict sought, of those that there is time for.
    std::optional<std::size_t> first_failure(std::size_t count, const CaseMaker& make_case);

    // A trial for each case, or for the first few if time runs out.
    std::vector<Trial> run_all(std::size_t count, const CaseMaker& make_case);

    // Whether that share of the budget is used. Ask only when there is more to try.
    bool out_of_time(double share = 1);

    Crew& crew() { return crew_; }
    // What first_failure has found, in order.
    const std::vector<Failure>& failures() const { return failures_; }
    // The cases offered to first_failure, up to each first failure.
    std::size_t tries() const { return tries_; }
    // Whether out_of_time ever said yes.
    bool cut_short() const { return cut_short_; }

private:
    Trial run(const StressCase& test, Job& job);

    const Testee& testee_;
    Verdict sought_;
    ProbeLimits limits_;
    Crew& crew_;
    std::atomic<std::size_t>& runs_;
    Stopwatch watch_;
    std::vector<Failure> failures_;
    std::size_t tries_ = 0;
    std::atomic<bool> cut_short_ = false;
};

}  // namespace grader
