#include "grader/package/package.h"

namespace grader {

std::vector<std::string> PackageCase::arguments_of(const fs::path& input_validator) const {
    for (const fs::path& name : {input_validator.filename(), input_validator.stem(), fs::path()}) {
        const auto found = input_validator_arguments.find(name);
        if (found != input_validator_arguments.end()) return found->second;
    }
    return {};
}

std::vector<TestCase> Package::test_cases() const {
    std::vector<TestCase> tests;
    tests.reserve(cases.size());
    for (const PackageCase& each : cases) tests.push_back(each.test);
    return tests;
}

}  // namespace grader
