// Cases for any problem: those that it has, and then variations of them and those of generators.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "grader/judge/toolbox.h"
#include "grader/stress/case_source.h"

namespace grader {

// After a failure that stays long, this many further inputs are made in search of a shorter one.
inline constexpr std::size_t further_inputs = 300;

struct ReferenceFailed : std::runtime_error {
    ReferenceFailed(const std::string& message, std::string its_input)
        : std::runtime_error(message), input(std::move(its_input)) {}

    std::string input;
};

class GenRuns;

struct GeneralSettings {
    std::uint64_t seed = 0;
    // The programs that the user names, if any. The generator gets a seed first unless it has
    // {seed}.
    GeneratorCommand generator;
    fs::path reference;
    // With no reference named, one of these writes the answers.
    std::vector<fs::path> accepted;
    // If set, the one input to try.
    std::optional<std::string> from;
    std::string from_name;
    // The answer that lies beside it, if there is one.
    std::optional<std::string> from_answer;
    // Where failures are to be saved. If it is a group of the problem, they must be valid for it.
    fs::path out;
    // The solutions that are to be tried. One of them is the reference only if no other can be.
    std::vector<fs::path> suspects;
    // Whether the problem's own cases are left out.
    bool only_new = false;
    // For trying the reference itself: an input on which it fails is kept, with an empty answer.
    bool keeps_unanswered = false;
    // With no validator: whether the guessed ranges are exactly those of the cases.
    bool keeps_to_examples = false;
    // If set, new cases get these settings, and belong to the folder `out`.
    const TestCase* like = nullptr;
    // If set, it is told of each valid input, and of a suite's timed runs.
    GenRuns* gen_runs = nullptr;
};

class GeneralCases;

// The generator's argument for a case: from 1 to 2^31 - 1, so that it fits any language's int. Seed
// 1 gives 1, 2, 3 and so on, and other seeds start far from there and from each other.
std::uint64_t generator_seed(std::uint64_t seed, std::size_t index);

// Making a case throws if a named generator fails, or the reference on its input.
CaseSource general_source(const std::shared_ptr<GeneralCases>& cases);

}  // namespace grader
