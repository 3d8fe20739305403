// The runs that `gen` has made in the last hour, so that neither it nor `check` makes them again.
//
// They are in a Store in the user's cache. Only successes are kept, so a fault is always found
// anew, and a cache that cannot be used costs only time.
#pragma once

#include "grader/judge/judge.h"
#include "grader/store/store.h"

namespace grader {

// Safe for several threads. The toolbox has the problem as its judge takes it, and outlives this.
class GenRuns {
public:
    explicit GenRuns(Toolbox& toolbox);

    bool was_valid(const Validators& validators, std::string_view bytes, const ValidatorCall& call);
    void keep_valid(const Validators& validators, std::string_view bytes,
                    const ValidatorCall& call);

    // For a cold run of the judge's build, on a case whose answer an earlier run wrote. That
    // earlier run is never kept: a solution that prints by chance always agrees with itself.
    void keep(const fs::path& submission, const Judge& judge, const TestCase& test, const Run& run);
    // What a run used that printed just the case's answer, and ended within this time.
    std::optional<Usage> usage_of(const fs::path& submission, const Judge& judge,
                                  const TestCase& test, double seconds);

private:
    bool is_plain(const TestCase& test) const;
    std::string key_of_submission(const fs::path& submission, const Build& build);
    // Null if there is no store.
    Store::Log* log_of(const std::string& program);
    void append(const std::string& program, const std::string& call, const Usage& usage);

    Toolbox& toolbox_;
    std::optional<Store> store_;
    std::mutex mutex_;
    std::map<fs::path, std::string> submission_keys_;
    std::map<std::string, Store::Log> logs_;
};

}  // namespace grader
