// Snake as a problem to stress.
#pragma once

#include <cstdint>
#include <string>

#include "grader/stress/problem.h"

namespace cli {

// The built-in suite, and then generated games.
grader::StressProblem snake_problem(std::uint64_t seed);

// With the game in the file as every case. Throws if it cannot be read or is no valid game.
grader::StressProblem snake_problem_from(const std::string& file);

}  // namespace cli
