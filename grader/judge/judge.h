// Judges one solution on one case at a time. Every run of a solution, in any command, starts here.
#pragma once

#include <optional>

#include "grader/judge/checker.h"
#include "grader/judge/result.h"
#include "grader/judge/toolbox.h"
#include "grader/problem/problem.h"
#include "grader/run/pool.h"

namespace grader {

class WarmServers;

// Any number of jobs may use it at once. `cpu_seconds` stands in for the program's own limit.
class Judge {
public:
    // The build has a program, and the toolbox outlives the judge. Builds the checker, and throws
    // if that fails or the solution could read the cases.
    Judge(Toolbox& toolbox, Build build);

    const Build& build() const { return build_; }

    // The real limit, with the language's allowance.
    double cpu_limit() const { return build_.program->limits.cpu_seconds; }

    // From now on run() starts the program from these servers, or cold if there are none.
    void start_from(WarmServers* servers) { warm_ = servers; }

    // Warm where it can. A failure that is to be reported must be confirmed by run_cold().
    Run run(const TestCase& test, Job& job, std::optional<double> cpu_seconds = {}) const;

    // The same for a loaded case, but nothing unless it passed warm.
    std::optional<Run> pass_warm(const TestCase& test, const LoadedCase& loaded, Job& job) const;

    // In a fresh process.
    Run run_cold(const TestCase& test, const LoadedCase& loaded, Runner& runner,
                 std::optional<double> cpu_seconds = {}) const;
    Run run_cold(const TestCase& test, Job& job) const {
        return run_cold(test, load_case(test), job.runner);
    }

    // Judges a run that was made earlier.
    Run run_that_printed_answer(const TestCase& test, const Usage& usage, Runner& runner) const;

private:
    std::optional<Execution> run_warm(const TestCase& test, double cpu_seconds,
                                      const Job& job) const;
    Limits limits_with(std::optional<double> cpu_seconds) const;
    // These leave the checker's reply in `reply`, since it may ask for another pass.
    Run run_pass(const TestCase& test, const LoadedCase& loaded, const Limits& limits,
                 const fs::path& feedback, Runner& runner, CheckerReply& reply) const;
    Run run_dialogue(const Speaker& solution, const TestCase& test, const LoadedCase& loaded,
                     const fs::path& feedback, Runner& runner, CheckerReply& reply) const;
    Run run_of(const TestCase& test, const Execution& execution, const Limits& limits,
               const std::function<CheckerReply(std::string_view output)>& check) const;

    const Problem& problem_;
    const Checker& outputs_;
    Build build_;
    std::size_t output_bytes_kept_;
    WarmServers* warm_ = nullptr;
};

// The run as a Result keeps it: with all its excerpts if it failed, and else with none.
Run for_report(const LoadedCase& loaded, Run run);

}  // namespace grader
