// A line on a terminal that shows how far the work has come.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "grader/judge/progress.h"

namespace grader {

// Redraws `text()` ten times a second from a thread of its own, so that the work pays nothing for
// it, and erases it at the end. Does nothing unless `fd` is a smart terminal.
class ProgressLine {
public:
    ProgressLine(int fd, std::function<std::string()> text);

private:
    std::jthread painter_;
};

// "[=====     ]  50%  3/6 solutions, 1 failed  a.cpp"
std::string describe_progress(const Progress& progress,
                              const std::vector<std::filesystem::path>& solutions,
                              std::size_t case_count);

}  // namespace grader
