// The cases that solutions are graded on.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grader/problem/test_data.h"

namespace grader {

// By the input validator's name; "" holds those for any other.
using ValidatorArguments = std::map<std::string, std::vector<std::string>>;

std::vector<std::string> arguments_for(const fs::path& validator, const ValidatorArguments& all);

struct TestCase {
    // The input's path within the set, without ".in".
    std::string name;
    TestData input;
    TestData answer;
    // For the problem's checker, or else the flags of the default comparison.
    std::vector<std::string> checker_arguments;
    // The solution's command-line arguments.
    std::vector<std::string> arguments;
    // A validator gets `arguments` after these.
    ValidatorArguments validator_arguments;
};

struct TestSet {
    // At least one, in natural order of their names.
    std::vector<TestCase> cases;
    std::vector<std::string> warnings;
};

// An empty answer is most often a mistake, but a package may mean it, and a checker may need none.
enum class EmptyAnswer { refuse, warn, allow };

// Each NAME.in below the folder, with NAME.ans or else NAME.out, in either case, and each of
// Polygon's 01 with 01.a. Throws if there is none, or if any of these files is missing or unfit, so
// that no solution is blamed for it.
TestSet tests_in_folder(const fs::path& folder, EmptyAnswer empty = EmptyAnswer::refuse);

// The same, from a map of paths to contents.
TestSet tests_in_memory(const std::map<std::string_view, std::string_view>& files);

}  // namespace grader
