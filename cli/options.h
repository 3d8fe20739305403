// The flags that mean the same in every command that takes them, each with its reader.
#pragma once

#include <cstdint>

#include "cli/flags.h"
#include "grader/compile/language_file.h"
#include "grader/problem/problem.h"
#include "grader/run/pool.h"

namespace cli {

Flag seed_flag();
std::uint64_t seed_from(const Arguments& arguments);

Flag jobs_flag();
int jobs_from(const Arguments& arguments);

// For the commands that run solutions: the problem, its three limits, and how to run them.
std::vector<Flag> run_flags();
// The package that is meant where none is named: the one that holds the solutions, or else the
// working folder. Throws if they lie in several, or in one whose format is not read.
std::optional<grader::fs::path> implied_package(const std::vector<std::string>& solutions = {});
// With that package as --tests, unless the flags describe a problem.
Arguments with_implied_tests(Arguments arguments);
// The package, the folder or the built-in problem, changed by those flags that are given.
// If neither the package nor a flag states a time limit, this runs the package's submissions to
// infer one.
grader::Problem load_problem(const Arguments& arguments, const grader::LanguageFile& languages,
                             grader::Pool& pool);

Flag json_flag();

Flag languages_flag();
// The file that the flag names, or else the user's own. Throws if it has a fault.
grader::LanguageFile languages_from(const Arguments& arguments);

}  // namespace cli
