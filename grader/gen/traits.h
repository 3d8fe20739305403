// What sets one case apart from another: its answer, and the paths that it takes through a
// solution.
#pragma once

#include "grader/judge/toolbox.h"

namespace grader {

// The text of all its files.
std::string source_of(const fs::path& solution);

// The kinds of its tokens, as in "YES", "-1" and "a number past 2^31". A word is a kind of its own
// only if the solution's source spells it out, unlike a name or a row of a grid.
std::set<std::string> kinds_of_answer(std::string_view answer, std::string_view source);

// Copies of a few accepted solutions that report which way they went. Any number of jobs may use it
// at once.
class Tracers {
public:
    // Passes over those that are not one file of C, C++ or Python, or that cannot be built so.
    Tracers(const Problem& problem, const std::vector<fs::path>& solutions, Pool& pool);

    // A number for each step that some solution took, and another if it took it often.
    std::vector<int> run_for_paths(const std::string& input, const TestCase& like, Job& job);

private:
    TemporaryFolder folder_;
    Toolbox toolbox_;
    std::vector<WarmTool*> programs_;
};

}  // namespace grader
