// Grades solutions on test cases, on several cores.
#pragma once

#include <vector>

#include "grader/compile/compiler.h"
#include "grader/judge/checker.h"
#include "grader/judge/progress.h"
#include "grader/judge/result.h"
#include "grader/judge/test_set.h"
#include "grader/store/shard.h"

namespace grader {

class Archive;

struct GradeOptions {
    Limits limits;
    int jobs = 1;
    // Otherwise a solution's results end with its first failing case.
    bool all_cases = false;
    Checkers checkers;
    // Where verdicts are looked up and kept. It must be made for the same cases and checkers.
    std::shared_ptr<Archive> archive;
    Shard shard;
    // For the solutions below `rules_folder`, or for all if it is empty. In anyone else's source,
    // {{n}} is not a constant.
    SourceRules rules;
    fs::path rules_folder;
    // Takes each submission as it is finished. With none, all texts stay in memory.
    std::shared_ptr<Shelf> shelf;
};

// Runs the build's program once, under the program's limits, and rules on it.
CaseResult run_case(const Build& build, const TestCase& test, const LoadedCase& loaded,
                    const OutputJudge& judge, Runner& runner);

// One Submission for each solution with a case in the shard, in their order. The number of jobs
// does not change the result. Throws, before any solution is run, if a checker cannot be built.
std::vector<Submission> grade(const std::vector<fs::path>& solutions,
                              const std::vector<TestCase>& cases, const GradeOptions& options,
                              Compiler& compiler, Progress& progress);

}  // namespace grader
