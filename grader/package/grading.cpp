#include "grader/package/grading.h"

#include <fmt/core.h>

#include <stdexcept>

#include "grader/judge/survey.h"
#include "grader/package/read.h"

namespace grader {
namespace {

// What grading the bare files would miss. Empty if nothing.
std::string own_way_of_judging(const Package& package) {
    if (!package.output_validators.empty()) return "has its own output validator";
    for (const PackageCase& each : package.cases) {
        if (!each.test.checker_arguments.empty()) return "sets flags for the comparison";
        if (!each.test.arguments.empty()) return "gives solutions arguments";
    }
    return "";
}

}  // namespace

SourceRules source_rules_of(const Package& package) {
    return {.constants = package.metadata.constants,
            .shebang_names_python = package.format == PackageFormat::legacy};
}

GradeOptions grade_options_of(const Package& package) {
    const PackageLimits& stated = package.limits;
    GradeOptions options{.checkers = {.programs = package.output_validators,
                                      .limits = stated.validation,
                                      .rules = source_rules_of(package)},
                         .rules = source_rules_of(package),
                         .rules_folder = package.folder};
    if (stated.seconds) options.limits.cpu_seconds = *stated.seconds;
    if (stated.memory_mib) options.limits.memory_bytes = *stated.memory_mib * std::int64_t{mib};
    if (stated.output_mib) options.limits.output_bytes = *stated.output_mib * std::int64_t{mib};
    return options;
}

TestSet tests_of(const Package& package) {
    TestSet tests;
    tests.cases = package.test_cases();
    const bool has_checker = !package.output_validators.empty();
    tests.warnings = survey(tests.cases, has_checker ? EmptyAnswer::allow : EmptyAnswer::warn);
    return tests;
}

std::optional<std::string> warning_of_enclosing_package(const fs::path& tests) {
    fs::path data = fs::canonical(tests);
    while (data.filename() != "data" || !is_package(data.parent_path())) {
        if (!data.has_relative_path()) return std::nullopt;
        data = data.parent_path();
    }
    const fs::path folder = fs::proximate(data.parent_path());
    const std::string opening =
        fmt::format("{} is graded as a plain folder, but its package", tests.native());
    try {
        const std::string difference = own_way_of_judging(read_package_for_grading(folder));
        if (difference.empty()) return std::nullopt;
        return fmt::format("{} {}; use --tests {}", opening, difference, folder.native());
    } catch (const std::runtime_error& error) {
        return fmt::format("{} could not be: {}", opening, error.what());
    }
}

}  // namespace grader
