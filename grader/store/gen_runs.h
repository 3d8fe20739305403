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

    // What the submission prints, built and confined as `check` would, but with this much time.
    // Nothing if it fails so, or if `check` could not use the run.
    std::optional<std::string> run_for_answer(const fs::path& submission, const TestCase& like,
                                              std::string_view input, double seconds);
    // For a cold run on a case that has its answer.
    void keep(const fs::path& submission, const Judge& judge, const TestCase& test, const Run& run);
    // What a run used that printed just the case's answer, and ended within this time.
    std::optional<Usage> usage_of(const fs::path& submission, const Judge& judge,
                                  const TestCase& test, double seconds);

private:
    // Whether the answer is that run's own output, or was there before it.
    enum class Answer { written, matched };

    bool is_plain(const TestCase& test) const;
    std::string key_of(const fs::path& submission, const Build& build);
    static std::string key_of(const TestCase& like, std::string_view input, std::string_view answer,
                              Answer kind);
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
