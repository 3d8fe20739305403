// A limit or a flag under a name of the author's own, such as `timelimit`, must not give way to the
// default. It does no harm where the package also states it properly.
#include <algorithm>

#include "grader/os/nearest.h"
#include "grader/package/read/package_reader.h"

namespace grader {
namespace {

std::vector<std::string> names_of_unstated_settings(const Package& package) {
    std::vector<std::string> names;
    if (!package.limits.seconds) names.emplace_back("time_limit");
    if (!package.limits.memory_mib) {
        names.insert(names.end(), {"memory", "memory_limit", "mem_limit"});
    }
    if (!package.limits.output_mib) names.insert(names.end(), {"output", "output_limit"});
    const auto has_flags = [](const PackageCase& each) {
        return !each.test.checker_arguments.empty();
    };
    if (package.output_validators.empty() && std::ranges::none_of(package.cases, has_flags)) {
        names.insert(names.end(),
                     {"float_tolerance", "float_absolute_tolerance", "float_relative_tolerance",
                      "case_sensitive", "space_change_sensitive"});
    }
    return names;
}

}  // namespace

void refuse_lost_settings(PackageReader& reader) {
    const std::vector<std::string> unstated = names_of_unstated_settings(reader.package);
    for (const auto& [key, index] : reader.unknown_keys) {
        if (nearest_match(key, unstated).empty()) continue;
        reader.findings[index].severity = Severity::error;
        if (!reader.first_fatal) reader.first_fatal = reader.findings[index];
    }
}

}  // namespace grader
