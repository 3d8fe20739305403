// A program's standard input.
#pragma once

#include <functional>
#include <string_view>

#include "grader/os/fd.h"

namespace grader {

// Bytes in a sealed memory file: no run can change them, and /dev/stdin opens inside the sandbox.
// Any number of runs may share one Input, in turn or at once.
class Input {
public:
    explicit Input(std::string_view bytes = {});

    // What `fill` writes to the descriptor, for an input too large to hold twice.
    explicit Input(const std::function<void(int fd)>& fill);

    // A descriptor with an offset of its own, at the start.
    Fd open() const;

private:
    Fd file_;
};

}  // namespace grader
