#include "grader/package/package.h"

namespace grader {

std::vector<std::string> PackageCase::arguments_of(const fs::path& input_validator) const {
    for (const fs::path& name : {input_validator.filename(), input_validator.stem(), fs::path()}) {
        const auto found = input_validator_arguments.find(name);
        if (found != input_validator_arguments.end()) return found->second;
    }
    return {};
}

}  // namespace grader
