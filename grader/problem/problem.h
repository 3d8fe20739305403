// A problem as plain data. Every command works from this one value.
//
// A format's reader in grader/formats/ fills it in, with all defaults and inherited settings
// applied, and it does not say which format that was: where judges differ, it has a field for the
// difference. Its cases are in test_set.h, the list that they are made from in case_list.h, and
// what is wrong with its files is told in the Findings of finding.h. Nothing here runs a program.
#pragma once

#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/compile/sources.h"
#include "grader/problem/case_list.h"
#include "grader/problem/test_set.h"
#include "grader/problem/verdict.h"
#include "grader/run/usage.h"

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
    // Files or folders. All must accept. With none, tokens are compared. In an interactive problem
    // the first is the interactor, and by testlib's protocol the others judge the file that it
    // writes.
    std::vector<fs::path> programs;
    CheckerProtocol protocol = CheckerProtocol::kattis;
    Limits limits = default_tool_limits;
    // How often a solution may be run on one case, each time on an input that the checker wrote.
    int most_passes = 1;
    // For the groups that have a custom grader.
    fs::path grader;
};

// How the results of cases add up to a verdict and a score.
struct TestGroup {
    // An index of the problem's cases, or of its groups.
    struct Item {
        std::size_t index = 0;
        bool is_group = false;
    };

    enum class Scores { sum, avg, min, max, all_or_nothing };
    enum class Verdicts { worst_error, first_error, always_accept };

    // As in "secret/small". Empty for the root.
    std::string name;
    std::vector<Item> items;
    // Indices of earlier groups that must be accepted, or this one is not run.
    std::vector<std::size_t> required;
    // Whether the items after a rejected one are left out.
    bool stops_at_rejection = true;

    // What a case is worth if neither its checker nor its own rule says.
    double accept_score = 1;
    double reject_score = 0;
    Scores scores = Scores::sum;
    Verdicts verdicts = Verdicts::worst_error;
    bool accepts_if_any_accepted = false;
    bool ignores_sample = false;
    // If set, the problem's grader gets these flags, and the four fields above mean nothing.
    bool has_custom_grader = false;
    std::vector<std::string> grader_flags;
    // For the root: whether a solution that is not accepted scores nothing.
    bool scores_only_if_accepted = false;
    // A score outside these is a judge error. `all_or_nothing` gives the second.
    double least = -std::numeric_limits<double>::infinity();
    double most = std::numeric_limits<double>::infinity();
};

// The formats know only these, and count each other failure as one of them.
inline const std::set<Verdict> any_verdict{Verdict::accepted, Verdict::wrong_answer,
                                           Verdict::time_limit, Verdict::run_time_error};

// What a submission's verdicts must be, in terms of those four.
struct Expectation {
    // The file and line that state it. For a folder's own rule, the folder and 0.
    std::string file;
    int line = 0;
    // Indices of the cases that it covers, in order.
    std::vector<std::size_t> cases;
    std::set<Verdict> permitted;
    // At least one case must get one of these.
    std::set<Verdict> required;
    // If not empty, the output validator's message for some case must hold it.
    std::string message;
    // Whether the slowest of these runs bounds the time limit from below, or from above.
    enum class Bound { none, lower, upper } time_bound = Bound::none;
    // Then `permitted` binds the verdict of the whole submission, and not that of each case.
    bool is_overall = false;
    enum class Marks { any, full, partial } marks = Marks::any;
    // The least and the most, for each of these groups. "" stands for the whole submission.
    std::optional<std::pair<double, double>> score;
    std::vector<std::string> scored_groups{""};
};

// A solution that is part of the package.
struct Submission {
    // A file or a folder, and its name in reports, as in "accepted/a.cpp".
    fs::path path;
    std::string name;
    // All must hold.
    std::vector<Expectation> expectations;

    bool must_time_out() const;
};

// An output that the checker must accept, or must reject.
struct OutputCase {
    TestCase input;
    fs::path output;
    bool valid = false;
    // Whether the validators must accept the input too.
    bool has_valid_input = true;
};

// What a package says of its limits. Problem::limits has those that apply.
struct StatedLimits {
    std::optional<double> seconds;
    std::optional<int> memory_mib;
    std::optional<int> output_mib;
    int code_kib = 128;
    // The time limit is a multiple of `resolution`, and at least `accepted_margin` times the
    // slowest run that must pass. A run that must time out takes `too_slow_margin` times the limit.
    double resolution = 1;
    double accepted_margin = 5;
    double too_slow_margin = 2;
    // Otherwise a missed margin is only a warning.
    bool margins_are_binding = false;
};

struct Source {
    std::string name;
    std::string url;
};

struct Statement {
    fs::path file;
    std::string language;
};

// What describes the problem, and changes no verdict.
struct Metadata {
    // By language code, such as "en".
    std::map<std::string, std::string> names;
    std::string uuid;
    std::vector<std::string> authors;
    std::vector<Source> sources;
    std::string license = "unknown";
    std::string rights_owner;
    std::vector<std::string> keywords;
    // The keys that the settings file has, as in "limits.code".
    std::set<std::string> keys;
};

// Where the package's own judge forgives less than we do when we grade a class.
struct JudgeHabits {
    // It passes on CRLF and a byte order mark as part of a case.
    bool keeps_exact_bytes = false;
    // It builds programs as problemtools does.
    bool builds_strictly = false;
    // A score from the checker of a pass-fail problem is a judge error.
    bool refuses_stray_scores = false;
};

struct Problem {
    // The package, its main settings file and its folder of cases. All are empty for bare cases.
    fs::path folder;
    fs::path settings_file;
    fs::path data_folder;
    // Holds the folder, if the package is a zip.
    std::shared_ptr<const TemporaryFolder> unpacked;
    Metadata metadata;
    std::vector<Statement> statements;

    ProblemType type;
    // Why solutions cannot be judged here, as in "submit-answer". Empty if they can.
    std::vector<std::string> unsupported;
    // For a solution, before its language's allowances.
    Limits limits;
    StatedLimits stated;
    // How solutions are read and built.
    SourceRules rules;
    bool allows_file_writing = false;
    // If named, these files in the solution's working folder stand for its stdin and stdout.
    std::string input_file;
    std::string output_file;
    JudgeHabits judge;
    // Whether as_its_judge_takes() has applied those habits.
    bool is_judges_view = false;

    // In the order in which they are judged. A name such as "secret/small/01" gives the groups.
    std::vector<TestCase> cases;
    // The indices of the samples, where their names do not show them.
    std::set<std::size_t> samples;
    // The first is the root. Empty if a solution passes exactly when it passes every case.
    std::vector<TestGroup> groups;
    bool lower_score_is_better = false;
    CaseList list;
    // The tests of the validators and the checker. An invalid input has no answer.
    std::vector<TestCase> invalid_inputs;
    std::vector<OutputCase> output_cases;

    Checkers checkers;
    // An input is valid if all of these accept it.
    std::vector<fs::path> validators;
    std::vector<fs::path> answer_validators;
    Limits validator_limits = default_tool_limits;
    // Whether a validator's exit code 0 means valid, as 42 does.
    bool validators_may_exit_0 = false;
    // It does for these in any package.
    std::set<fs::path> testlib_validators;
    std::vector<Submission> submissions;
    // The accepted submission that the package prefers for writing answers, if it says.
    fs::path model_solution;

    // Of faults in its files that do not keep it from being graded.
    std::vector<std::string> warnings;

    // The best score that the problem allows, if it gives scores and has a best one.
    std::optional<double> best_score() const;
    // The submissions that are held to be right, the best for writing answers first.
    std::vector<fs::path> accepted() const;
    // The submission that the path names in any spelling. Null for anyone else's solution.
    const Submission* submission_at(const fs::path& path) const;
    // For a solution, and for a helper program. Outside the package, {{n}} is not a constant.
    SourceRules rules_for(const fs::path& program) const;
    SourceRules tool_rules_for(const fs::path& program) const;
};

// For `check`, and for a package's own submissions in every command.
Problem as_its_judge_takes(Problem problem);

}  // namespace grader
