// Any problem, given a program that makes its inputs and one that answers them.
#pragma once

#include <cstdint>

#include "grader/compile/compiler.h"
#include "grader/stress/problem.h"

namespace grader {

// After the first failure, this many further inputs are generated in search of a shorter one.
inline constexpr std::size_t further_inputs = 300;

struct ExternalPrograms {
    fs::path generator;
    fs::path reference;
};

// The generator's argument for a case: from 1 to 2^31 - 1, so that it fits any language's int.
// Seed 1 gives 1, 2, 3 and so on, and other seeds start far from there and from each other.
std::uint64_t generator_seed(std::uint64_t seed, std::size_t index);

// Compiles both, and throws if that fails. Making a case throws if either of them fails or prints
// nothing. They get limits well above the solutions' `limits`.
StressProblem external_problem(const ExternalPrograms& programs, std::uint64_t seed,
                               const Limits& limits, Compiler& compiler, Crew& crew);

}  // namespace grader
