// What stress testing found.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "grader/judge/result.h"
#include "grader/problem/test_set.h"

namespace grader {

// A case that is held in memory, so that it can be changed.
struct StressCase {
    std::string input;
    std::string answer;
    // Where it came from, such as a test's name. May be empty.
    std::string origin;
    // So little work that even a slow solution takes hardly longer than it takes to start.
    bool light = false;
    // If set, the problem's case whose arguments and flags apply to this one.
    const TestCase* like = nullptr;
    // What the reference scores on it, if the checker gives scores.
    std::optional<double> score;
    // For a shrinker's candidate that turned out not to be valid. It is not run.
    bool is_void = false;
    // Whether it is one of the problem's cases, with its own answer.
    bool is_given = false;
    // For a file, as in "path-n200000". May be empty.
    std::string name;
    // Whether nothing but a guess at the input's rules vouches for it.
    bool is_guess = false;
    // Whether it was made large on purpose, after small ones had passed.
    bool is_grown = false;
    // Without one it can show only that a solution is slow, or crashes.
    bool has_answer = true;
    // If the generator that the user named printed it, the seed that this had.
    std::optional<std::uint64_t> generator_seed;
    // Whether a value of it lies just where the answer changes.
    bool is_at_threshold = false;

    TestCase as_test() const {
        TestCase test = like != nullptr ? *like : TestCase();
        test.input = {.bytes = input, .as_is = true};
        test.answer = {.bytes = answer, .as_is = true};
        test.score_to_reach = score;
        return test;
    }
};

struct Failure {
    StressCase test;
    Run run;
};

struct Cause {
    std::string name;
    std::string explanation;
};

struct Counterexample : Failure {
    // The case on which the search stopped.
    StressCase first;
    std::size_t shrink_tries = 0;
    // Whether time ran out while there were smaller inputs to try.
    bool cut_short = false;
    // Whether a failure did not repeat on the same input.
    bool flaky = false;
    // For a TLE, the CPU time in which the solution finished when it was given longer.
    std::optional<double> needed_seconds;
    // The best match first. Empty if none fits, and absent if none was looked for.
    std::optional<std::vector<Cause>> causes;
    // Whether time ran out while there were more cases to compare.
    bool diagnosis_cut_short = false;
    // The input file that holds it, if it was saved.
    std::string saved_as;
    // Why it must not be saved, or nothing.
    std::string unfit_to_save;
    // What a sanitizer or a compiler's warning says of the source, in printable lines.
    std::string tool_finding;
    // Where no known fault explains all: what the failing cases have in common.
    std::vector<std::string> observations;
    // With no validator: a smaller input that fails too, but that nothing has checked.
    std::optional<std::string> smaller_guess;
    // The run on `first`.
    Run first_run;
};

struct StressResult {
    std::string path;
    std::string language;
    // Of the counterexample, or the reason for a CE or JE.
    Outcome outcome;
    // Up to and including the first that failed.
    std::size_t cases_tried = 0;
    double search_seconds = 0;
    // With shrinking and diagnosis, but without compiling.
    double total_seconds = 0;
    std::optional<Counterexample> counterexample;
    // One line on a common accident that may explain the failure, or nothing.
    std::string hint;
    // A shell command that gives this result again.
    std::string repeat;
    // Whether the cases started warm throughout. If they ran and did not, why.
    bool warm = false;
    std::string cold_reason;
    // Why the result is worth less than it seems, or nothing.
    std::string caveat;
    // What the user could add to get more, or nothing.
    std::string advice;
    // Of a pass: sentences on what was tried, and on what was not.
    std::vector<std::string> notes;
    // Of a pass: where the input came from that took longest, and the CPU time on it.
    std::string slowest;
    double slowest_seconds = 0;
    // Whether the failure came from the hunt for a slow input.
    bool was_hunted = false;
    // As a Result has it.
    std::string interpreter;

    double cases_per_second() const {
        return search_seconds > 0 ? static_cast<double>(cases_tried) / search_seconds : 0;
    }
};

}  // namespace grader
