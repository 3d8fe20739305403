// What the steps of a package's check share. Only check.cpp calls them.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/check/check.h"
#include "grader/check/check_report.h"
#include "grader/grade/solution_runs.h"
#include "grader/problem/problem.h"
#include "grader/store/gen_runs.h"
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
    GenRuns gen_runs{toolbox};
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

// Texts that a validator should reject. They are the same on every run.

struct Junk {
    // As in "an empty file".
    std::string description;
    std::string bytes;
};

// Nothing like any problem's input or output.
std::vector<Junk> plain_junk();

// Short outputs on which careless checkers crash. For some problems they are right.
std::vector<Junk> awkward_outputs();

// A way to spoil the form of a valid input.
struct Blemish {
    const char* description;
    // Gives nothing if the input has no place for it.
    std::optional<std::string> (*apply)(std::string_view input);
};

std::vector<Blemish> blemishes();

// Holds a submission's Result to its rules, and to the margins of the time limit. It runs nothing.

// Fills in `was_judged` and `as_expected`, and returns the findings. `facts` has the time limit.
// `left_out` are the cases that no submission was run on.
std::vector<Finding> apply_rules(CheckedSubmission& checked, const Submission& submission,
                                 const Problem& problem, const PackageFacts& facts,
                                 const std::set<std::size_t>& left_out = {});

// Runs a package's submissions for as long as their rules and the time limit's margins need.
//
// Times are plain CPU time, with no allowance for the language, since a judge that reads the
// package gives none.

// One submission's runs.
struct TimedSubmission {
    TimedSubmission(PackageCheck& check, const Submission& its_submission);

    const Submission& submission;
    SolutionRuns runs;
    // At the time limit.
    Result result;
    // The score that it would get with the upper margin's extra time, if that is worth knowing.
    std::optional<double> score_with_margin;
    // It has outlasted the upper margin, so its other runs need only reach the limit.
    std::atomic<bool> has_timed_out = false;
};

// Makes the runs that are still missing. With no limit, only those that bound it from below.
void run_submissions(PackageCheck& check, std::deque<TimedSubmission>& all,
                     std::optional<double> limit);

// Those of the result's runs that are on these cases.
std::vector<const Run*> runs_on(const Result& result, const std::vector<std::size_t>& cases);

// Null if there is none.
const Run* slowest_of(const std::vector<const Run*>& runs);

// The slowest run that the time limit must leave room for. One that was stopped is passed over: it
// breaks its rule, and says nothing of how long it needs.
const Run* lower_bound_of(const Submission& submission, const Result& result);

// The least time limit that leaves the lower margin. Empty if no run bounds it.
std::optional<double> least_limit(const std::deque<TimedSubmission>& all,
                                  const StatedLimits& limits);

}  // namespace grader
