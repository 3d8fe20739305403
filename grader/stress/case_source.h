// What stress asks of whoever knows a problem's inputs: cases, smaller cases and causes.
#pragma once

#include <atomic>
#include <functional>
#include <limits>
#include <optional>

#include "grader/judge/judge.h"
#include "grader/os/stopwatch.h"
#include "grader/stress/result.h"

namespace grader {

inline constexpr int most_stress_cases = 2'000'000'000;

// The same index gives the same case. Any number of jobs may call it at once.
using CaseMaker = std::function<StressCase(std::size_t index, Job& job)>;

// Which failures count. TLE and MLE are slow, and any other is wrong.
enum class Find { any, wrong, slow };

bool is_sought(Find find, const StressCase& test, const Run& run);

struct SearchBounds {
    std::size_t count = 0;
    double seconds = std::numeric_limits<double>::infinity();
    // These are tried however long they take.
    std::size_t fewest = 1;
    Find find = Find::any;
};

struct Search {
    std::size_t tried = 0;
    // The one with the lowest index, whatever the number of jobs.
    std::optional<Failure> failure;
    // The most CPU time that a light case took to pass, if one did.
    std::optional<double> light_seconds;
    // The case that took longest, and its CPU time.
    StressCase slowest;
    double slowest_seconds = 0;

    // Returns whether the run is the slowest yet.
    bool note_time(const StressCase& test, const Run& run);
};

struct ProbeLimits {
    // No run starts after this much wall time without a gain, or after three times as much in all.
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
    Probe(const Judge& judge, Verdict sought, ProbeLimits limits, Pool& pool,
          std::atomic<std::size_t>& runs)
        : judge_(judge), sought_(sought), limits_(limits), pool_(pool), runs_(runs) {}

    // The lowest index whose case gets the verdict sought, of those that there is time for.
    std::optional<std::size_t> first_failure(std::size_t count, const CaseMaker& make_case);

    // A run for each case, or for the first few if time runs out.
    std::vector<Run> run_all(std::size_t count, const CaseMaker& make_case);

    // Whether that share of the budget is used. Ask only when there is more to try.
    bool out_of_time(double share = 1);

    Pool& pool() { return pool_; }
    // What first_failure has found, in order.
    const std::vector<Failure>& failures() const { return failures_; }
    // The cases offered to first_failure, up to each first failure.
    std::size_t tries() const { return tries_; }
    // Whether out_of_time ever said yes.
    bool cut_short() const { return cut_short_; }

private:
    Run run_case(const StressCase& test, Job& job);

    const Judge& judge_;
    Verdict sought_;
    ProbeLimits limits_;
    Pool& pool_;
    std::atomic<std::size_t>& runs_;
    Stopwatch watch_;
    // When a failing case was last a tenth smaller than any before, and its size.
    double gained_at_ = 0;
    std::size_t gained_bytes_ = -1;
    std::vector<Failure> failures_;
    std::size_t tries_ = 0;
    std::atomic<bool> cut_short_ = false;
};

struct CaseSource {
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

    // How many cases there are.
    std::size_t count = most_stress_cases;
    // What the failing cases have in common, where no cause fits. May be absent.
    std::function<std::vector<std::string>(const Counterexample& found, Probe& probe)> observe;
    // Whether a failure on that case can be blamed on the solution. It may fill in the answer. May
    // be absent.
    std::function<bool(StressCase& test, Job& job)> confirm_input;
    // Looks for a slow case, for `bounds.count` rounds. May be absent.
    std::function<Search(const Judge& judge, const SearchBounds& bounds,
                         std::atomic<std::size_t>& runs)>
        hunt;
    // Where `shrink` can do little for want of a validator: a smaller input on which
    // probe.first_failure succeeded. May be absent.
    std::function<std::optional<std::string>(const StressCase& test, Probe& probe)> guess_smaller;
    // The last word on a result: it may add a caveat, or take the blame off the solution. May be
    // absent.
    std::function<void(StressResult& result)> review;
};

}  // namespace grader
