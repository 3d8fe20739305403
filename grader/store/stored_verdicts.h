// The store as one run of grading sees it: verdicts by solution and case, instead of by key.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/output_judge.h"
#include "grader/problem/problem.h"
#include "grader/store/store.h"

namespace grader {

// Hashes of all in these that can change a verdict. For what version 1 of the store could hold,
// they are those of version 1.
std::string identity_of(const TestCase& test);
std::string identity_of(const Checkers& checkers);
// Of how a solution is given its input. Empty for the usual way.
std::string identity_of_files(const Problem& problem);

// Not a JE, a death that may have come from outside, or the lack of a library.
bool is_worth_keeping(const Run& result);

// Safe for several threads.
class StoredVerdicts {
public:
    // Reads every case and checker, and compiles nothing.
    StoredVerdicts(const fs::path& folder, const std::vector<TestCase>& cases,
                   const Checkers& checkers, const std::string& files_identity = "");

    // The verdicts of one solution.
    class Entry {
    public:
        Entry(StoredVerdicts& verdicts, const fs::path& solution, const std::string& key);

        // Each gives its answer only once.
        std::optional<std::string> take_compile_error();
        std::optional<Run> take_result(std::size_t index);

        // Call if what was taken is not enough.
        void warn_of_damage();

        // Any number of jobs may call these. The verdict on a file that has changed since it was
        // given its key is not kept.
        void keep_compile_error(const std::string& error);
        void keep_result(std::size_t index, const Run& result);

    private:
        Names names_for(std::size_t index) const;

        StoredVerdicts& verdicts_;
        fs::path path_;
        std::string stamp_;
        std::string name_;
        Records records_;
        Store::Log log_;
    };

    // Names the damaged logs, if there were any.
    std::optional<std::string> warning() const;

private:
    struct Case {
        std::string key;
        // The key that release 1 gave a case with a dialogue, whose rules have changed since.
        std::string former_key;
        std::string stamp;
        Names names;
        // The input and the answer, once some failure has needed them.
        std::optional<Excerpts> excerpts;
    };

    const Excerpts& excerpts_of(std::size_t index);

    Store store_;
    bool has_passes_;
    const std::vector<TestCase>& tests_;
    std::vector<Case> cases_;
    mutable std::mutex mutex_;
    std::set<fs::path> damaged_;
};

}  // namespace grader
