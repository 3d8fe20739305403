// Grades solutions on all the cases of a problem.
//
// A job takes a solution and hands it to the loop in solution_runs.h. When no solution is left to
// take, it helps with the cases of the others, so that even one solution uses every core.
#pragma once

#include "grader/grade/shard.h"
#include "grader/grade/spill_file.h"
#include "grader/judge/toolbox.h"
#include "grader/run/progress.h"

namespace grader {

struct GradeSettings {
    // Otherwise a solution's results end with its first failing case.
    bool all_cases = false;
    // The folder where runs are looked up and kept, if any.
    fs::path store;
    Shard shard;
    // Takes each result as it is finished. With none, all texts stay in memory.
    std::shared_ptr<SpillFile> spill;
    bool warm = false;
};

struct Grades {
    // One for each solution with a case in the shard, in their order.
    std::vector<Result> results;
    // Of damage to the store.
    std::vector<std::string> warnings;
};

// The number of jobs does not change the results. Throws if a checker cannot be built.
Grades grade(Toolbox& toolbox, const std::vector<fs::path>& solutions,
             const GradeSettings& settings, Progress& progress);

}  // namespace grader
