// The program that gives new inputs their answers.
#pragma once

#include "grader/judge/toolbox.h"
#include "grader/stress/result.h"

namespace grader {

// Any number of jobs may use it at once. The toolbox outlives it.
class Reference {
public:
    // Builds the `named` program, or else the first of the `accepted` that can be built, one of the
    // `suspects` last. Throws only if a named one cannot be built.
    Reference(Toolbox& toolbox, const fs::path& named, const std::vector<fs::path>& accepted,
              const std::vector<fs::path>& suspects);

    bool exists() const { return program_ != nullptr; }
    const fs::path& path() const { return program_->tool().path; }

    // Fills in the case's answer, or returns why the reference gives none within `seconds`.
    std::optional<std::string> run_for_answer(StressCase& test, Job& job, bool may_be_empty,
                                              std::optional<double> seconds = {}) const;

    // Fills in the reference's score on a case that has its answer, if the checker gives scores.
    void run_for_score(StressCase& test, Job& job) const;

    // How many tokens it leaves unread, of the input's and a few more. Nothing if it fails, or if
    // the input is too long to tell.
    std::optional<std::size_t> run_for_unread(const std::string& input, Job& job) const;

    // Judges the reference itself on the case, cold. Returns why it fails, if it does.
    std::optional<std::string> run_to_confirm(const StressCase& test, Job& job) const;

    // Throws if it gives the case a wrong answer or crashes on it, since every new answer would
    // then
    // be in doubt. It may be too slow for it.
    void require_pass(const TestCase& test, Job& job) const;

    // A line for each of the other accepted solutions that fails the case, but for `suspect`.
    std::vector<std::string> run_peers(const StressCase& test, const fs::path& suspect) const;

private:
    bool gives_scores(const TestCase& like) const;

    Toolbox& toolbox_;
    std::vector<fs::path> accepted_;
    bool is_named_;
    bool is_suspect_ = false;
    WarmTool* program_ = nullptr;
};

}  // namespace grader
