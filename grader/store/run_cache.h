// What earlier commands have run, kept in a folder.
//
// store.h turns a Run into a line, and keeps such lines in a log for each program. This
// file chooses their keys, each a hash of all that could change the run. A solution has two logs:
// `grade` writes its verdicts under one time limit, and `check` its timings, which hold under any
// limit but only on this kind of processor. `grade` reads both.
#pragma once

#include <functional>
#include <mutex>

#include "grader/judge/toolbox.h"
#include "grader/store/store.h"

namespace grader {

// For what holds only on this kind of processor.
std::string key_on_this_machine(const std::string& program);
// For one question to a set of validators.
std::string key_of_validation(std::string_view bytes, const ValidatorCall& call);

// Safe for several threads.
class RunCache {
public:
    // Reads every case and checker, and compiles nothing.
    RunCache(const fs::path& folder, Toolbox& toolbox);

    // Empty if the solution cannot be built.
    std::string key_of(const fs::path& solution);

    // The runs of one solution. Any number of jobs may use it at once.
    class Entry {
    public:
        Entry(RunCache& cache, const fs::path& solution, const std::string& key);

        bool has_timings() const { return timings_ && !timings_->records.by_case_key.empty(); }
        std::optional<std::string> compile_error() const;
        std::optional<Run> verdict_on(std::size_t index) const;
        // A run that ended, or else one that was stopped after any of these times.
        std::optional<Run> timing_on(std::size_t index,
                                     const std::vector<double>& stopped_after) const;

        // Call it if what was found is not enough.
        void warn_of_damage() const;

        // A run on a file that has changed since it was given its key is not kept.
        void keep_compile_error(const std::string& error);
        void keep_verdict(std::size_t index, const Run& run);
        void keep_timing(std::size_t index, const Run& run, double seconds_given);

    private:
        std::optional<Run> find(const Records& records, const std::string& key,
                                std::size_t index) const;
        void keep(Store::Log& log, const std::string& key, std::size_t index, const Run& run);

        RunCache& cache_;
        fs::path path_;
        std::string stamp_;
        std::string name_;
        Store::Log verdicts_;
        // Only a package's own submissions are timed.
        std::optional<Store::Log> timings_;
    };

    // For what `check` asks of validators and checkers: the kept outcome, or else the one that
    // `run` gives. `program` and `call` are hashes.
    Outcome recall(const std::string& program, const std::string& call,
                   const std::function<Outcome()>& run);
    const std::string& checker_key() const { return checker_key_; }
    const std::string& case_key(std::size_t index) const { return cases_[index].identity; }

    // Names the damaged logs, if there were any.
    std::optional<std::string> warning() const;

private:
    struct Case {
        std::string identity;
        // With the checker's. The second is what release 1 gave a case with a dialogue.
        std::string key;
        std::string former_key;
        std::string stamp;
        Names names;
        // The input and the answer, once some failure has needed them.
        std::optional<Excerpts> excerpts;
    };

    const Excerpts& excerpts_of(std::size_t index);

    Store store_;
    Toolbox& toolbox_;
    std::string checker_key_;
    std::vector<Case> cases_;
    mutable std::mutex mutex_;
    std::set<fs::path> damaged_;
    std::map<std::string, Store::Log> tool_logs_;
};

}  // namespace grader
