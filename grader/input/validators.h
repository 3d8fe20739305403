// Whether an input is valid, by a problem's own validators.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/compile/tool.h"
#include "grader/problem/test_set.h"

namespace grader {

// Any number of jobs may use it at once.
struct Validators {
    std::vector<Tool> programs;

    // What the first validator to reject the bytes says. They get the arguments of `like`.
    std::optional<std::string> rejection_of(std::string_view bytes, const TestCase& like,
                                            Runner& runner,
                                            std::optional<double> most_seconds = {}) const;
};

}  // namespace grader
