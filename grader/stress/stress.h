// Looks for a small input on which each solution fails.
#pragma once

#include <deque>

#include "grader/compile/compiler.h"
#include "grader/stress/problem.h"
#include "grader/stress/progress.h"

namespace grader {

inline constexpr int most_stress_cases = 2'000'000'000;
inline constexpr double default_search_seconds = 2;

struct StressOptions {
    Limits limits;
    // The search ends at whichever comes first. With neither, it takes default_search_seconds, or
    // as long as the problem's essential cases need.
    std::optional<std::size_t> count;
    std::optional<double> seconds;
};

// Takes the solutions in turn, each on all jobs. It keeps references to what it is given.
class Stresser {
public:
    Stresser(const std::vector<fs::path>& solutions, const StressProblem& problem,
             const StressOptions& options, Compiler& compiler, Crew& crew)
        : solutions_(solutions),
          problem_(problem),
          options_(options),
          compiler_(compiler),
          crew_(crew) {}

    // Call it once for each solution. Throws if the problem cannot make a case.
    StressResult stress_next(StressProgress& progress);

private:
    struct Compiled {
        StressResult result;
        Build build;
    };

    Compiled compile(const fs::path& solution, Runner& runner);
    void compile_ahead();
    SearchBounds bounds() const;
    void examine(const Testee& testee, const std::optional<Failure>& known, StressResult& result,
                 StressProgress& progress);

    const std::vector<fs::path>& solutions_;
    const StressProblem& problem_;
    const StressOptions& options_;
    Compiler& compiler_;
    Crew& crew_;
    std::size_t compiled_ = 0;
    std::deque<Compiled> ready_;
};

}  // namespace grader
