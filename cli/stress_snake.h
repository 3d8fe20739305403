// Snake as a problem to stress, and its counterexamples as pictures.
#pragma once

#include <cstdint>
#include <string>

#include "grader/report/stress_report.h"
#include "grader/stress/problem.h"
#include "reference/replay/picture.h"

namespace cli {

// The built-in suite, and then generated games.
grader::StressProblem snake_problem(std::uint64_t seed);

// With the game in the file as every case. Throws if it cannot be read or is no valid game.
grader::StressProblem snake_problem_from(const std::string& file);

// Empty where a picture would tell nothing.
std::string picture_of(const grader::StressResult& result, const snake::Screen& screen);

// A page that replays each counterexample.
std::string page_of(const grader::StressReport& report);

}  // namespace cli
