// Whether an input is valid, by a problem's own validators.
#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "grader/input/checktestdata.h"
#include "grader/problem/finding.h"
#include "grader/problem/problem.h"
#include "grader/warm/warm_tool.h"

namespace grader {

// A program, or a description in Checktestdata.
struct Validator {
    fs::path path;
    std::optional<Checktestdata> description;
    WarmTool* program = nullptr;
    // The time that a description has for one input. It is cut once an input has used it up, or a
    // loop with no end would cost that much for every case.
    std::shared_ptr<std::atomic<double>> seconds;
    // Whether a program's exit code 0 means valid, as 42 does.
    bool may_exit_0 = false;
    // A hash of what it was made from.
    std::string identity;
};

struct ValidatorCall {
    // A validator gets the arguments and the files of this case.
    const TestCase& like;
    // For an answer: the input that it belongs to, which a program gets as its first argument.
    fs::path input;
    // In place of a validator's own CPU time, where that is less.
    std::optional<double> most_seconds;
    // Otherwise a rejection that came warm is not confirmed, and may be wrong.
    bool needs_reason = true;
    bool may_start_warm = true;
};

// Any number of jobs may use it at once.
struct Validators {
    std::vector<Validator> all;

    std::string identity() const;

    // What the first validator to reject the bytes says. The finding names no file, unless the
    // fault is in a description: then it names that, and says nothing of the bytes.
    std::optional<Finding> validate(std::string_view bytes, const ValidatorCall& call,
                                    Job& job) const;
};

// A description of the input that we run ourselves.
bool is_checktestdata(const fs::path& path);

// A description that we cannot run.
bool is_viva(const fs::path& path);
Finding unrun_viva(const fs::path& path);

}  // namespace grader
