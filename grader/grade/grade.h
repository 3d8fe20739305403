// Grades solutions on all the cases of a problem.
#pragma once

#include <vector>

#include "grader/grade/shard.h"
#include "grader/judge/judge.h"
#include "grader/run/progress.h"

namespace grader {

class StoredVerdicts;

struct GradeSettings {
    // Otherwise a solution's results end with its first failing case.
    bool all_cases = false;
    // Where verdicts are looked up and kept. It must be made for the same cases and checkers.
    std::shared_ptr<StoredVerdicts> stored;
    Shard shard;
    // Takes each submission as it is finished. With none, all texts stay in memory.
    std::shared_ptr<SpillFile> spill;
    // Whether cases start warm where they can. Each failure is then run again cold.
    bool warm = false;
};

// One Result for each solution with a case in the shard, in their order. The number of jobs
// does not change the result. Throws, before any solution is run, if a checker cannot be built.
std::vector<Result> grade(const Problem& problem, const std::vector<fs::path>& solutions,
                          const GradeSettings& settings, Compiler& compiler, Pool& pool,
                          Progress& progress);

}  // namespace grader
