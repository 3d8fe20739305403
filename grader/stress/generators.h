// Runs the programs that print inputs.
#pragma once

#include <map>
#include <mutex>
#include <string>

#include "grader/compile/tool.h"
#include "grader/problem/problem.h"

namespace grader {

// The generator's argument for a case: from 1 to 2^31 - 1, so that it fits any language's int.
// Seed 1 gives 1, 2, 3 and so on, and other seeds start far from there and from each other.
std::uint64_t generator_seed(std::uint64_t seed, std::size_t index);

// Whether the word holds {seed}, or a form such as {seed:2}.
bool has_seed(const std::string& word);

struct Generated {
    // Why there is no input. Empty if there is.
    std::string fault;
    bool timed_out = false;
    // By ending, such as ".in": what it printed, and what it wrote under the name {name}.
    std::map<std::string, std::string> files;
};

// Builds each program when it is first needed. Any number of jobs may use it at once.
class Generators {
public:
    Generators(const Problem& problem, Compiler& compiler)
        : problem_(problem), compiler_(compiler) {}

    // These throw as build_tool does. In the role "solution" a program is built as a submission.
    const Tool& tool_of(const GeneratorCommand& command, Runner& runner,
                        std::string_view role = "generator");
    // With `from_file`, the input is the file of that name which the generator writes.
    Generated run(const GeneratorCommand& command, std::uint64_t seed, Runner& runner,
                  const std::string& from_file = "");

private:
    struct Entry {
        std::mutex mutex;
        std::optional<Tool> tool;
        // Holds the link by which it is started.
        std::optional<TemporaryFolder> links;
    };

    const Problem& problem_;
    Compiler& compiler_;
    std::mutex mutex_;
    std::map<fs::path, Entry> tools_;
};

}  // namespace grader
