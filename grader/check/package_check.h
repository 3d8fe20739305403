// What the steps of a package's check share. Only check.cpp calls them.
#pragma once

#include "grader/check/check.h"
#include "grader/store/run_cache.h"

namespace grader {

class PackageCheck {
public:
    PackageCheck(Problem read, const CheckSettings& given, Pool& jobs, Progress& shown);

    // As its judge takes it.
    const Problem problem;
    const CheckSettings& settings;
    Pool& pool;
    Progress& progress;
    Toolbox toolbox;
    // If the settings name a store.
    std::optional<RunCache> cache;
    // Indices of the cases that outputs can be judged on.
    std::vector<std::size_t> fit_cases;
    CheckReport report;

    // Unless the inspection has told of it.
    void add(Finding finding);
    void add(FindingCode code, const fs::path& file, std::string message, std::string remedy = "");
    // For a kind of finding that may be either an error or a warning.
    void warn(FindingCode code, const fs::path& file, std::string message, std::string remedy = "");

    // Calls `build`, which builds the program at that path. Returns false if that fails, and
    // reports why.
    bool try_building(const fs::path& path, const std::function<void()>& build);
    void report_compile_error(const fs::path& path, const std::string& error);
    void report_unbuilt(const fs::path& path, std::string_view cause);

    // Calls `step` for each index below `count`, on all jobs, as one stage of the progress.
    void run_stage(const char* name, std::size_t count,
                   const std::function<void(std::size_t, Job&)>& step);

private:
    // The inspection's findings, by file.
    std::multimap<std::string, const Finding*> inspected_;
};

// The steps, in their order. The last two fill in and use the submissions and time limits of
// `facts`.
void check_inputs(PackageCheck& check);
void check_outputs(PackageCheck& check);
void check_submissions(PackageCheck& check, PackageFacts& facts);
void search_new_inputs(PackageCheck& check, const PackageFacts& facts);

}  // namespace grader
