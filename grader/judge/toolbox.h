// A problem's programs: each is built once, when it is first needed, and then started warm or cold.
//
// This is the way into the folder. A command makes one Toolbox for its Problem, and takes from it
// the Validators that rule on inputs, the Checker that rules on outputs, and the Build of each
// solution. A Judge (judge.h) runs such a build on one case and gives a Run, and scoring.h adds up
// runs by the problem's groups. result.h has the values that come out.
#pragma once

#include <map>
#include <mutex>

#include "grader/judge/checker.h"
#include "grader/judge/result.h"
#include "grader/judge/validators.h"
#include "grader/problem/test_set.h"
#include "grader/warm/warm_tool.h"

namespace grader {

// What a program is for, which decides its limits and how its source is read. A reference writes
// answers.
enum class Role { solution, checker, interactor, grader, validator, generator, reference };

// The fault of a tool's source, as opposed to a missing compiler or an unreadable file.
struct ToolDoesNotCompile : std::runtime_error {
    ToolDoesNotCompile(const fs::path& path, std::string_view role, const std::string& its_cause);

    std::string cause;
};

struct Generated {
    // Why there is no input, if there is none.
    std::optional<std::string> fault;
    bool timed_out = false;
    // By ending, such as ".in": what it printed, and what it wrote under the name {name}.
    std::map<std::string, std::string> files;
};

// Any number of jobs may use it at once. The problem and the pool outlive it.
class Toolbox {
public:
    // Of the options, `sanitize` is for solutions only.
    Toolbox(const Problem& its_problem, Pool& its_pool, const BuildOptions& its_options = {});
    ~Toolbox();

    const Problem& problem;
    Pool& pool;
    const BuildOptions options;
    Compiler compiler;
    CaseLoader loader{problem.cases};
    // Whether each run keeps its output to be shown, though it passes.
    bool keeps_outputs = false;

    // The toolbox of the problem as its judge takes it.
    Toolbox& for_judge();
    // The toolbox to judge that solution with. For one of the package's own submissions it is the
    // judge's, so that every command agrees with `check`.
    Toolbox& for_solution(const fs::path& path) {
        return problem.is_judges_view || problem.submission_at(path) == nullptr ? *this
                                                                                : for_judge();
    }

    // The Build may have no program. Throws as Compiler::build does.
    Build build(Role role, const fs::path& path, const std::vector<fs::path>& sources = {});
    // Also throws ToolDoesNotCompile.
    WarmTool& build_tool(Role role, const fs::path& path,
                         const std::vector<fs::path>& sources = {});
    // A result with no runs yet, which says what language the solution is in.
    Result start_result(const fs::path& solution);
    // Where that gives no program it notes why in the result, so that one bad file stops no other.
    Build build_solution(Result& result);
    // These throw as build_tool does. The validators are all of the problem's but those in VIVA.
    const Checker& build_checker();
    Validator build_validator(const fs::path& path);
    Validators build_validators();

    // A hash of all that the program would be built from, under its own limits or these. Throws as
    // build() does.
    std::string identity_of(Role role, const fs::path& path, std::optional<Limits> limits = {});

    // With `from_file`, the input is the file of that name which the generator writes.
    Generated run_generator(const GeneratorCommand& command, std::uint64_t seed,
                            const std::string& from_file = "");
    // Runs a reference cold, through the problem's files if it has such.
    Execution run_reference(const Tool& reference, ToolCall call, std::string_view input);

    // For each case, the index of the first that has the same files, through links, and settings.
    const std::vector<std::size_t>& first_alike();
    // Throws if a solution that is run by this command could read the cases.
    void require_hidden_cases(const Command& solution);

private:
    struct Entry;

    Entry& built(Role role, const fs::path& path, const std::vector<fs::path>& sources);
    Limits limits_for(Role role) const;
    SourceRules rules_for(Role role, const fs::path& path) const;
    Compiler& compiler_for(Role role) {
        return role == Role::solution && sanitizing_ ? *sanitizing_ : compiler;
    }

    std::optional<Compiler> sanitizing_;
    std::mutex mutex_;
    std::map<std::pair<Role, fs::path>, std::unique_ptr<Entry>> entries_;
    std::mutex checker_mutex_;
    std::optional<Checker> checker_;
    std::optional<std::vector<std::size_t>> first_alike_;
    std::optional<std::set<fs::path>> data_folders_;
    std::optional<Problem> judges_view_;
    std::unique_ptr<Toolbox> for_judge_;
};

// Why a tool's run gave nothing to use, if it did.
std::optional<std::string> fault_of_run(const Tool& tool, const Execution& run,
                                        bool may_print_nothing = false);

}  // namespace grader
