// The names of release 1.0 that have since changed, in terms of today's. Programs reach this
// through the old header paths, which CMakeLists.txt generates. No other code of the project
// includes it.
#pragma once

#include <stop_token>

#include "grader/check/fix.h"
#include "grader/check/junk.h"
#include "grader/check/timed_runs.h"
#include "grader/compile/build_folder.h"
#include "grader/compile/script_access.h"
#include "grader/export/shared_files.h"
#include "grader/grade/grade.h"
#include "grader/grade/solutions.h"
#include "grader/grade/spill_file.h"
#include "grader/judge/hints/evidence.h"
#include "grader/os/listing.h"
#include "grader/package/load.h"
#include "grader/package/read/package_reader.h"
#include "grader/problem/case_files.h"
#include "grader/problem/data_warnings.h"
#include "grader/problem/polygon_names.h"
#include "grader/problem/test_writer.h"
#include "grader/store/stored_verdicts.h"
#include "grader/stress/general_source.h"
#include "grader/stress/steps.h"
#include "grader/stress/stress_solutions.h"
#include "grader/warm/warm_servers.h"

namespace grader {

using Archive = StoredVerdicts;
using CheckerDoesNotCompile = ToolDoesNotCompile;
using Crew = Pool;
using Grants = ScriptAccess;
using Gravity = Harm;
using Outline = StrippedSource;
using Share = ShardPlan;
using Shelf = SpillFile;
using StressProblem = CaseSource;
using SubmissionTrial = SubmissionRuns;
using WarmPool = WarmServers;

Outline outline_of(std::string_view source, bool is_python);
std::vector<std::string> survey(std::vector<TestCase>& cases,
                                EmptyAnswer empty = EmptyAnswer::refuse);

void run_workers(int count, const std::function<void(const std::stop_token&)>& work);
void for_each_index(std::size_t count, int jobs, const std::function<void(std::size_t)>& work);

// Grading.

struct GradeOptions {
    Limits limits;
    int jobs = 1;
    bool all_cases = false;
    Checkers checkers;
    std::shared_ptr<Archive> archive;
    Shard shard;
    SourceRules rules;
    fs::path rules_folder;
    std::shared_ptr<Shelf> shelf;
};

struct Task {
    TestSet tests;
    GradeOptions options;
};

Task task_at(const fs::path& path, bool has_checker);
GradeOptions grade_options_of(const Package& package);
TestSet tests_of(const Package& package);
CaseResult run_case(const Build& build, const TestCase& test, const LoadedCase& loaded,
                    const OutputJudge& judge, Runner& runner);
std::vector<Submission> grade(const std::vector<fs::path>& solutions,
                              const std::vector<TestCase>& cases, const GradeOptions& options,
                              Compiler& compiler, Progress& progress);

// Checking a package.

struct CheckProgress : Progress {
    std::atomic<std::size_t>& done = settled_cases;
};

struct CheckOptions {
    int jobs = 1;
    LanguageFile languages;
    bool data_only = false;
    std::set<std::size_t> unfit_cases;
};

struct Checking {
    const Package& package;
    const CheckOptions& options;
    CheckProgress& progress;
    GradeOptions grading;
    std::vector<std::size_t> fit_cases;
    Compiler compiler;
    CheckReport report;

    void add(Severity severity, std::string code, const fs::path& file, std::string message,
             std::string remedy);
    std::vector<std::optional<Build>> build_all(const std::vector<fs::path>& paths,
                                                const Limits& limits);
    void run_stage(const char* name, std::size_t count,
                   const std::function<void(std::size_t, Runner&)>& step);
};

CheckReport check_package(const PackageReading& reading, const CheckOptions& options,
                          CheckProgress& progress);
void check_inputs(Checking& checking);
void check_outputs(Checking& checking, const OutputJudge& judge);
void check_submissions(Checking& checking, const OutputJudge& judge, PackageFacts& facts);
void run_lower_bounds(Checking& checking, const OutputJudge& judge,
                      std::vector<SubmissionTrial>& trials);
void run_trials(Checking& checking, const OutputJudge& judge, std::vector<SubmissionTrial>& trials,
                double limit);

// Stress testing.

enum class Stage { compiling, searching, shrinking, confirming, diagnosing };

struct StressProgress : Progress {
    // Reads and writes the stage's name.
    struct StageView {
        std::atomic<const char*>& name;

        Stage load() const;
        void store(Stage next);
        operator Stage() const { return load(); }
        StageView& operator=(Stage next) {
            store(next);
            return *this;
        }
    };

    StageView stage{Progress::stage};
    std::atomic<std::size_t>& runs = settled_cases;

    StressProgress() { begin(Stage::compiling); }

    void begin(Stage next) {
        runs = 0;
        stage = next;
    }
};

class Testee : public Judge {
public:
    explicit Testee(const Build& build, WarmPool* warm = nullptr);

    Trial run(const StressCase& test, double cpu_seconds, Job& job) const {
        return Judge::run(test.as_test(), job, cpu_seconds);
    }
    Trial run_cold(const StressCase& test, Job& job) const {
        return Judge::run_cold(test.as_test(), job);
    }
};

struct ExternalPrograms {
    fs::path generator;
    fs::path reference;
};

StressProblem external_problem(const ExternalPrograms& programs, std::uint64_t seed,
                               const Limits& limits, Compiler& compiler, Crew& crew);

struct StressOptions {
    Limits limits;
    std::optional<std::size_t> count;
    std::optional<double> seconds;
};

class Stresser {
public:
    Stresser(const std::vector<fs::path>& solutions, const StressProblem& problem,
             const StressOptions& options, Compiler& compiler, Crew& crew)
        : solutions_(solutions),
          problem_(problem),
          options_(options),
          compiler_(compiler),
          crew_(crew) {}

    StressResult stress_next(StressProgress& progress);

private:
    const std::vector<fs::path>& solutions_;
    const StressProblem& problem_;
    const StressOptions& options_;
    Compiler& compiler_;
    Crew& crew_;
    std::size_t next_ = 0;
};

}  // namespace grader
