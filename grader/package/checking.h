// What the parts of a package's check share. Only check_package calls them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/grade.h"
#include "grader/package/check.h"

namespace grader {

struct Checking {
    const Package& package;
    const CheckOptions& options;
    CheckProgress& progress;
    // How the package has its programs built, and its submissions run and judged.
    GradeOptions grading;
    // Indices of the cases that outputs can be judged on.
    std::vector<std::size_t> fit_cases;
    Compiler compiler;
    CheckReport report;

    void add(Severity severity, std::string code, const fs::path& file, std::string message,
             std::string remedy);

    // One for each path, on all jobs. It is empty for a program that cannot be built here, and has
    // no program if the source is at fault. Either is reported.
    std::vector<std::optional<Build>> build_all(const std::vector<fs::path>& paths,
                                                const Limits& limits);

    // Calls `step` for each index below `count`, on all jobs, as one stage of the progress.
    void run_stage(const char* name, std::size_t count,
                   const std::function<void(std::size_t, Runner&)>& step);
};

inline constexpr const char* judge_error_remedy =
    "An output validator must exit with 42 or 43, whatever the output.";

// A program's message as one short line. Of a Python traceback, that is its end.
std::string gist_of(std::string_view message);

void check_inputs(Checking& checking);

void check_outputs(Checking& checking, const OutputJudge& judge);

// Fills in the submissions and the time limits of `facts`.
void check_submissions(Checking& checking, const OutputJudge& judge, PackageFacts& facts);

}  // namespace grader
