// A problem package of Kattis or Polygon, as plain data. All formats read into the same
// fields, with their defaults and inherited settings already applied.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "grader/judge/verdict.h"
#include "grader/problem/problem.h"
#include "grader/problem/test_group.h"
#include "grader/run/usage.h"

namespace grader {

enum class PackageFormat { legacy, v2025_09, polygon };

// As problem.yaml spells it.
constexpr const char* name_of(PackageFormat format) {
    if (format == PackageFormat::polygon) return "Polygon";
    return format == PackageFormat::legacy ? "legacy" : "2025-09";
}

struct Source {
    std::string name;
    std::string url;
};

struct Metadata {
    // By language code, such as "en".
    std::map<std::string, std::string> names;
    std::string uuid;
    std::vector<std::string> authors;
    std::vector<Source> sources;
    std::string license = "unknown";
    std::string rights_owner;
    std::vector<std::string> keywords;
    // 2025-09: each replaces {{name}} in programs and settings. A variant is named "name.variant".
    std::map<std::string, std::string> constants;
    // The keys that problem.yaml sets, as in "limits.code".
    std::set<std::string> keys;
};

struct PackageLimits {
    // Each is empty unless the package states it. A legacy package can state a time limit only in
    // .timelimit or domjudge-problem.ini.
    std::optional<double> seconds;
    std::optional<int> memory_mib;
    std::optional<int> output_mib;
    int code_kib = 128;
    // The time limit is a multiple of `resolution`, and at least `accepted_margin` times the
    // slowest run that must pass. A run that must time out takes `too_slow_margin` times the limit.
    double resolution = 1;
    double accepted_margin = 5;
    double too_slow_margin = 2;
    Limits validation = default_tool_limits;
    // For solutions, if the package states either limit on compiling.
    std::optional<Limits> compilation;
    // For a problem with several passes.
    int passes = 2;
};

struct PackageCase {
    // Named by its path below data/, as in "secret/01".
    TestCase test;
    // By the validator's name; "" holds those for any other. The test's own arguments follow these.
    std::map<std::string, std::vector<std::string>> input_validator_arguments;

    ValidatorArguments answer_validator_arguments;

    std::vector<std::string> arguments_of(const fs::path& input_validator) const;
    // The test with those arguments.
    TestCase whole() const;
};

// 2025-09: an output that the output validator must accept, or must reject.
struct OutputCase {
    PackageCase input;
    fs::path output;
    bool valid = false;
};

// All that the formats know. They count each other failure as one of these.
inline const std::set<Verdict> any_verdict{Verdict::accepted, Verdict::wrong_answer,
                                           Verdict::time_limit, Verdict::run_time_error};

// What a submission's verdicts must be, in terms of those four.
struct Expectation {
    // The file and line that state it. For a folder's own rule, the folder and 0.
    std::string file;
    int line = 0;
    // Indices of the package's cases that it covers.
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

struct Submission {
    // A file or a folder, and its path below submissions/, as in "accepted/a.cpp".
    fs::path path;
    std::string name;
    // All must hold.
    std::vector<Expectation> expectations;
};

struct Statement {
    fs::path file;
    std::string language;
};

// Polygon: a test, and the command that prints its input.
struct TestCommand {
    TestCase test;
    std::string command;
    // Of problem.xml.
    int line = 0;
    // If not empty, the command does not print the input, but writes it to a file of this name.
    std::string from_file;
};

struct Package {
    fs::path folder;
    PackageFormat format = PackageFormat::legacy;
    Metadata metadata;
    PackageLimits limits;
    // Why solutions cannot be judged here, as in "submit-answer". Empty if they can.
    std::vector<std::string> unsupported;
    std::vector<Statement> statements;
    // The samples and then the secret cases, in the format's order.
    std::vector<PackageCase> cases;
    // These have no answer.
    std::vector<PackageCase> invalid_inputs;
    std::vector<OutputCase> output_cases;
    // Each program is a file or a folder. With no output validator, the default one is used.
    std::vector<fs::path> input_validators;
    std::vector<fs::path> output_validators;
    std::vector<Submission> submissions;

    ProblemType type;
    // The codes of the languages that solutions may be in. Empty for all.
    std::vector<std::string> languages;

    // These mean what they mean in a Problem.
    std::vector<TestGroup> groups;
    bool lower_score_is_better = false;
    bool allows_file_writing = false;
    std::string input_file;
    std::string output_file;
    fs::path grader;
    fs::path include;
    std::map<fs::path, SourceChoice> choices;

    std::vector<fs::path> answer_validators;
    // The accepted submission that the package prefers for writing answers, if it says.
    fs::path model_solution;
    // Polygon: every test, though its files may be missing, and the generators by name.
    std::vector<TestCommand> test_commands;
    std::map<std::string, fs::path> generators;

    // Each of `cases`, whole.
    std::vector<TestCase> test_cases() const;
};

}  // namespace grader
