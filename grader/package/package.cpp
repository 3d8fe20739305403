#include "grader/package/package.h"

namespace grader {

std::vector<std::string> PackageCase::arguments_of(const fs::path& input_validator) const {
    return arguments_for(input_validator, input_validator_arguments);
}

TestCase PackageCase::whole() const {
    TestCase copy = test;
    copy.validator_arguments = input_validator_arguments;
    return copy;
}

std::vector<TestCase> Package::test_cases() const {
    std::vector<TestCase> tests;
    tests.reserve(cases.size());
    for (const PackageCase& each : cases) tests.push_back(each.whole());
    return tests;
}

}  // namespace grader
