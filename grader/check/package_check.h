// What the parts of a package's check share. Only check_package calls them.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/check/check.h"
#include "grader/check/memory.h"
#include "grader/judge/judge.h"

namespace grader {

class PackageCheck {
public:
    PackageCheck(const Package& checked, const CheckSettings& given, Pool& jobs, Progress& shown);

    const Package& package;
    Problem problem;
    const CheckSettings& settings;
    Pool& pool;
    Progress& progress;
    // Indices of the cases that outputs can be judged on.
    std::vector<std::size_t> fit_cases;
    Compiler compiler;
    CheckReport report;
    CheckMemory memory;
    // If the memory is on: the identity of each case, and of the way in which outputs are judged.
    std::vector<std::string> case_keys;
    std::string judging_key;

    // Unless the inspection has told of it.
    void add(Finding finding);
    void add(Severity severity, std::string code, const fs::path& file, std::string message,
             std::string remedy);

    // Builds one program, on any job. Where that gives none, `fault` is what to report.
    std::optional<Build> build(const fs::path& path, const Limits& limits, const SourceRules& rules,
                               Runner& runner, std::optional<Finding>& fault);

    // One for each path, on all jobs. It is empty for a program that cannot be built here, and has
    // no program if the source is at fault. Either is reported.
    std::vector<std::optional<Build>> build_all(const std::vector<fs::path>& paths,
                                                const Limits& limits, const SourceRules& rules);

    // Calls `step` for each index below `count`, on all jobs, as one stage of the progress.
    void run_stage(const char* name, std::size_t count,
                   const std::function<void(std::size_t, Job&)>& step);

private:
    // The inspection's findings, by file.
    std::multimap<std::string, const Finding*> inspected_;
};

inline constexpr const char* judge_error_remedy =
    "An output validator must exit with 42 or 43, whatever the output.";

void check_inputs(PackageCheck& check);

void check_outputs(PackageCheck& check, const Checker& judge);

// Fills in the submissions and the time limits of `facts`.
void check_submissions(PackageCheck& check, const Checker& judge, PackageFacts& facts);

// After the submissions have been checked.
void search_new_inputs(PackageCheck& check, const PackageFacts& facts);

}  // namespace grader
