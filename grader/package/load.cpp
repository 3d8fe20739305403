#include "grader/package/load.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "grader/os/text.h"
#include "grader/package/case_list.h"
#include "grader/package/read.h"
#include "grader/problem/data_warnings.h"

namespace grader {
namespace {

// What the formats call typical of a judge. The grader's own default would fail sound packages.
constexpr std::int64_t typical_memory_bytes = 2048 * mib;

// The package's own choice first, and then those that start and run fastest.
std::vector<fs::path> accepted_solutions_of(const Package& package) {
    const auto permits_only_accepted = [&](const Expectation& rule) {
        return rule.permitted == std::set{Verdict::accepted} &&
               rule.cases.size() == package.cases.size() &&
               rule.marks != Expectation::Marks::partial;
    };
    std::vector<fs::path> paths;
    for (const Submission& each : package.submissions) {
        if (std::ranges::any_of(each.expectations, permits_only_accepted)) {
            paths.push_back(each.path);
        }
    }
    std::ranges::stable_sort(paths, {}, [&](const fs::path& path) {
        return std::pair(path != package.model_solution,
                         !is_among(path.extension().native(), {".c", ".cc", ".cpp"}));
    });
    return paths;
}

// What grading the bare files would miss. Empty if nothing.
std::string own_way_of_judging(const Package& package) {
    if (!package.output_validators.empty()) return "has its own output validator";
    if (package.type.scoring) return "gives scores";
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

Problem problem_of(const Package& package) {
    const PackageLimits& stated = package.limits;
    Problem problem{.type = package.type,
                    .cases = package.test_cases(),
                    .checkers = {.programs = package.output_validators,
                                 .limits = stated.validation,
                                 .rules = source_rules_of(package)},
                    .validators = package.input_validators,
                    .validator_limits = stated.validation,
                    .folder = package.folder,
                    .rules = source_rules_of(package)};
    problem.groups = package.groups;
    problem.data_folders = folders_holding(problem.cases);
    problem.lower_score_is_better = package.lower_score_is_better;
    problem.allows_file_writing = package.allows_file_writing;
    problem.input_file = package.input_file;
    problem.output_file = package.output_file;
    problem.accepted = accepted_solutions_of(package);
    problem.checkers.interactive = package.type.interactive;
    problem.checkers.most_passes = package.type.multi_pass ? stated.passes : 1;
    if (std::ranges::any_of(package.groups, &TestGroup::has_custom_grader)) {
        problem.checkers.grader = package.grader;
    }
    if (package.format == PackageFormat::polygon) {
        problem.checkers.protocol = CheckerProtocol::testlib;
        problem.validators_may_exit_0 = true;
        problem.limits.output_bytes = 64 * mib;
    }
    problem.rules.include = package.include;
    problem.rules.choices = package.choices;
    problem.rules.languages = package.languages;
    problem.rules.compiling = stated.compilation;
    if (package.metadata.keys.contains("limits.code")) {
        problem.rules.code_bytes = stated.code_kib * kib;
    }
    if (package.format == PackageFormat::v2025_09) {
        problem.limits.counts_errors = problem.checkers.limits.counts_errors = true;
        // Its limits on validation are for judging, where no input is validated.
        problem.validator_limits = {600, 16 * typical_memory_bytes, 256 * mib, 1024 * mib};
    }
    if (stated.seconds) problem.limits.cpu_seconds = *stated.seconds;
    if (stated.memory_mib) problem.limits.memory_bytes = *stated.memory_mib * std::int64_t{mib};
    if (stated.output_mib) problem.limits.output_bytes = *stated.output_mib * std::int64_t{mib};
    return problem;
}

Problem problem_as_judges_take(const Package& package) {
    Problem problem = problem_of(package);
    if (!package.limits.memory_mib) problem.limits.memory_bytes = typical_memory_bytes;
    // The reading has reported any submission that is too large.
    problem.rules.code_bytes.reset();
    // Polygon writes CRLF for Windows, and LF for Linux.
    if (package.format == PackageFormat::polygon) return problem;
    for (TestCase& test : problem.cases) {
        if (!package.type.scoring && test.score.need == ScoreRule::Need::ignored &&
            package.format == PackageFormat::legacy) {
            test.score.need = ScoreRule::Need::forbidden;
        }
        test.input.as_is = true;
        // Where the form of an answer would trip the default comparison, a finding says so.
        test.answer.as_is = !package.output_validators.empty();
    }
    return problem;
}

LanguageFile languages_of_judge(const Package& package, LanguageFile users) {
    users.as_judge = package.format != PackageFormat::polygon;
    return users;
}

Problem problem_at(const fs::path& path, bool has_checker) {
    refuse_unread_format(path);
    if (!is_package(path)) {
        if (const std::vector<fs::path> problems = problems_below(path); !problems.empty()) {
            throw std::runtime_error(fmt::format("{}: holds {}; name one, such as {}",
                                                 path.native(), counted(problems.size(), "problem"),
                                                 problems.front().native()));
        }
        TestSet tests =
            tests_in_folder(path, has_checker ? EmptyAnswer::allow : EmptyAnswer::refuse);
        const auto warning = has_checker ? std::nullopt : warning_of_enclosing_package(path);
        if (warning) tests.warnings.push_back(*warning);
        if (const fs::path xml = path / "problem.xml"; fs::exists(xml)) {
            tests.warnings.push_back(xml.native() +
                                     ": has no <judging>, so no limit or checker is taken from it");
        }
        return {.cases = tests.cases,
                .data_folders = folders_holding(tests.cases),
                .warnings = std::move(tests.warnings)};
    }
    std::vector<std::string> warnings;
    Problem problem = problem_of(read_package_for_grading(path, &warnings));
    const EmptyAnswer empty =
        problem.checkers.programs.empty() ? EmptyAnswer::warn : EmptyAnswer::allow;
    problem.warnings = data_warnings(problem.cases, empty);
    problem.warnings.insert(problem.warnings.begin(), warnings.begin(), warnings.end());
    return problem;
}

void add_programs_of_package(Problem& problem) {
    if (problem.folder.empty()) return;
    const Package package = read_package(problem.folder, false).package;
    const Problem whole = problem_of(package);
    problem.validators = whole.validators;
    problem.accepted = whole.accepted;
    problem.rules.choices = whole.rules.choices;
    problem.generators = seeded_commands_of(package);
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
