// What the judge makes of one run.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "grader/compile/program.h"
#include "grader/problem/verdict.h"
#include "grader/run/usage.h"

namespace grader {

struct Build;
struct Execution;

struct Outcome {
    Verdict verdict = Verdict::accepted;
    // The reason, in printable lines. Empty for AC.
    std::string message;
    // Of an accepted output, if the checker gave one.
    std::optional<double> score;
};

// The line of a runtime's report that says what went wrong. Empty if there is none.
std::string_view cause_in(std::string_view errors);

// Rules on a program's output.
using OutputCheck = std::function<Outcome(std::string_view output)>;

// Rules on a run of the build's program. `check` is asked only if the run ended well.
// `run_limits` are those that it had, where they were not the program's own.
Outcome outcome_of(const Build& build, const Execution& execution, const OutputCheck& check,
                   const std::optional<Limits>& run_limits = {});

// Boils a sanitizer's report down to the fault and the author's line.

// "my.cpp:27: what went wrong", then that line of the source, in printable lines. They hold no
// address, so the same fault gives the same text. Nothing if the program was not built with
// sanitizers, or if its stderr holds no report.
std::optional<std::string> sanitizer_finding(const Program& program, std::string_view errors);

}  // namespace grader
