// All that is needed to judge solutions to a problem, wherever it came from. Every command works
// from this value. grader/package/load.h makes it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "grader/compile/language_file.h"
#include "grader/compile/sources.h"
#include "grader/problem/test_group.h"
#include "grader/problem/test_set.h"

namespace grader {

// With none of these, a solution reads an input, prints an output, and passes or fails.
struct ProblemType {
    bool scoring = false;
    bool interactive = false;
    bool multi_pass = false;

    // Whether the solution and the checker take turns, so that no single output can be judged.
    bool is_dialogue() const { return interactive || multi_pass; }
};

enum class CheckerProtocol {
    kattis,   // PROGRAM input answer feedback/ ARGUMENTS < output, which exits with 42 or 43.
    testlib,  // PROGRAM input output answer, which exits with 0 to accept.
};

inline constexpr Limits default_tool_limits{.cpu_seconds = 60, .memory_bytes = 2048 * mib};

struct Checkers {
    // Files or folders. All must accept. With none, tokens are compared.
    std::vector<fs::path> programs;
    CheckerProtocol protocol = CheckerProtocol::kattis;
    Limits limits = default_tool_limits;
    SourceRules rules;
    LanguageFile languages;
    // Whether the solution talks to the first program, in place of reading the input. By testlib's
    // protocol, the other programs then judge the file that it writes.
    bool interactive = false;
    // How often a solution may be run on one case, each time on an input that the checker wrote.
    int most_passes = 1;
    // For the groups that have a custom grader.
    fs::path grader;
};

// A program that prints an input. In its arguments, {seed} stands for a number.
struct GeneratorCommand {
    fs::path program;
    std::vector<std::string> arguments;
    // If it is built from these files alone, rather than from `program`.
    std::vector<fs::path> sources;
};

struct Problem {
    ProblemType type;
    // For a solution, before its language's allowances.
    Limits limits;
    // In the order in which they are judged. A name such as "secret/small/01" gives the groups.
    std::vector<TestCase> cases;

    // Where the files of those cases really lie, with links followed. No solution may read there.
    std::set<fs::path> data_folders;

    Checkers checkers;
    // An input is valid if all of these accept it.
    std::vector<fs::path> validators;
    Limits validator_limits = default_tool_limits;
    // For new cases: one prints an input for a seed, and the other its answer. Either may be empty.
    fs::path generator;
    fs::path reference;

    // The package, if there is one, and how its solutions are read.
    fs::path folder;
    SourceRules rules;

    // Of faults in its files that do not keep it from being judged.
    std::vector<std::string> warnings;

    // The first is the root. Empty if a solution passes exactly when it passes every case.
    std::vector<TestGroup> groups;
    bool lower_score_is_better = false;
    // Whether a validator's exit code 0 means valid, as 42 does.
    bool validators_may_exit_0 = false;
    bool allows_file_writing = false;
    // If named, these files in the solution's working folder stand for its stdin and stdout.
    std::string input_file;
    std::string output_file;
    // The solutions that a package holds to be right, the best for writing answers first.
    std::vector<fs::path> accepted;
    // With none, `generator` gets the seed alone.
    std::vector<std::string> generator_arguments;
    // The seeded commands of a package.
    std::vector<GeneratorCommand> generators;

    // The best score that the problem allows, if it gives scores and has a best one.
    std::optional<double> best_score() const;

    // For a solution, and for a helper program. Outside the package, {{n}} is not a constant.
    SourceRules rules_for(const fs::path& program) const;
    SourceRules tool_rules_for(const fs::path& program) const;
};

}  // namespace grader
