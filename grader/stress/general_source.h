// Cases for any problem: those that it has, and then those of its generator.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "grader/stress/case_source.h"

namespace grader {

// After the first failure, this many further inputs are generated in search of a shorter one.
inline constexpr std::size_t further_inputs = 300;

// The generator's argument for a case: from 1 to 2^31 - 1, so that it fits any language's int.
// Seed 1 gives 1, 2, 3 and so on, and other seeds start far from there and from each other.
std::uint64_t generator_seed(std::uint64_t seed, std::size_t index);

struct ReferenceFailed : std::runtime_error {
    ReferenceFailed(const std::string& message, std::string its_input)
        : std::runtime_error(message), input(std::move(its_input)) {}

    std::string input;
};

// Compiles the generator and the reference, and throws if that fails. Making a case throws if
// either of them fails or prints nothing. The problem's cases outlive the source.
CaseSource general_source(const Problem& problem, std::uint64_t seed, Compiler& compiler,
                          Pool& pool);

}  // namespace grader
