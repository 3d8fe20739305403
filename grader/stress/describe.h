// A problem's input, written as Checktestdata.
#pragma once

#include "grader/judge/toolbox.h"

namespace grader {

struct Description {
    std::string text;
    // Of valid cases that it does not accept.
    std::vector<std::string> warnings;
};

// From the problem's cases and its validators, or else from what the `reference` reads, if one is
// named. Throws if no case is valid.
Description describe_input(Toolbox& toolbox, const fs::path& reference);

}  // namespace grader
