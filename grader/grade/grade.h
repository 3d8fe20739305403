// Grades solutions on all the cases of a problem.
//
// A job takes a solution and hands it to the loop in solution_runs.h. When no solution is left to
// take, it helps with the cases of the others, so that even one solution uses every core.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/compiler.h"
#include "grader/grade/spill_file.h"
#include "grader/judge/toolbox.h"
#include "grader/run/pool.h"

namespace grader {

// Divides the cases of all solutions into fixed shares.

// Share `number` of `count`, from 1.
struct Shard {
    std::size_t number = 1;
    std::size_t count = 1;
};

inline constexpr std::size_t most_shards = 1'000'000;

// From "I/N". Nothing unless 1 <= I <= N <= most_shards.
std::optional<Shard> parse_shard(std::string_view text);

// Depends only on the order of the solutions' paths and the number of cases. The sizes of any two
// shares differ by at most one case.
class ShardPlan {
public:
    ShardPlan(Shard shard, const std::vector<std::filesystem::path>& solutions,
              std::size_t case_count);

    // The indices of the solution's cases that are in this share, in order.
    std::vector<std::size_t> cases_of(std::size_t solution) const;

private:
    Shard shard_;
    std::size_t case_count_;
    // By the bytes of the paths, since a shell sorts what * matches by its locale.
    std::vector<std::size_t> ranks_;
    // Solutions of a lower rank are dealt out whole, and the others case by case.
    std::size_t first_split_ = 0;
};

// Finds the solutions that a user's paths stand for.

struct Solutions {
    std::vector<fs::path> files;
    // The other files in the folders.
    std::vector<std::string> passed_over;
    // One for each of those that looks like a solution.
    std::vector<std::string> warnings;
};

// A file stands for itself, and a folder for the solutions below it, in natural order. A folder
// among a package's submissions is one solution. Throws if a path does not exist, or a folder holds
// none.
Solutions find_solutions(const std::vector<fs::path>& paths, const Compiler& compiler);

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
