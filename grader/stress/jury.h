// A problem's own programs, as they rule on new inputs: validators, a reference and its peers.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/input/validators.h"
#include "grader/judge/judge.h"
#include "grader/stress/result.h"

namespace grader {

// For programs that make cases. A reference is often a brute force.
Limits generous_limits(const Limits& limits);

// Why the run gave nothing to use. Empty if it did.
std::string fault_of_run(const Tool& tool, const Execution& run, bool may_print_nothing = false);

// Runs a program that writes answers, through the problem's files if it has such.
Execution run_for_answer(const Tool& tool, const Problem& problem, ToolCall call,
                         std::string_view input, Runner& runner);

// Any number of jobs may use it at once. The problem and the pool outlive it.
class Jury {
public:
    // The reference is the problem's own, or else the first accepted solution that can be built,
    // one of `suspects` last. Throws if a validator or a named reference cannot be built.
    Jury(const Problem& problem, const std::vector<fs::path>& suspects, Pool& pool);

    bool can_validate() const { return !validators_.all.empty(); }
    bool can_answer() const { return reference_.has_value(); }
    const fs::path& reference() const { return reference_->tool().path; }
    Compiler& compiler() { return compiler_; }

    // Why the input is not valid with the arguments of `like`. Throws if a validator is at fault.
    std::optional<std::string> validate(const std::string& input, const TestCase* like, Job& job,
                                        bool needs_reason = false) const;

    // Fills in the case's answer, or returns why the reference gives none within `seconds`.
    std::string answer(StressCase& test, Job& job, std::optional<double> seconds = {});

    // Fills in the reference's score on a case that has its answer, if the checker gives scores.
    void score(StressCase& test, Job& job) const;

    // Runs the validators and the reference cold. Returns what they say against the case.
    std::string confirm(const StressCase& test);

    // A line for each accepted solution that fails the case, but for `suspect`.
    std::vector<std::string> dissent_on(const StressCase& test, const fs::path& suspect);

private:
    const Problem& problem_;
    Pool& pool_;
    Compiler compiler_;
    Validators validators_;
    std::optional<Checker> outputs_;
    std::optional<WarmTool> reference_;
};

}  // namespace grader
