#include "cli/check_package.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "cli/check_audit.h"
#include "cli/check_files.h"
#include "cli/output.h"
#include "grader/judge/workers.h"
#include "grader/os/text.h"
#include "grader/package/check.h"
#include "grader/report/progress_line.h"

namespace cli {
namespace {

using grader::CheckedFile;
using grader::CheckReport;
using grader::Finding;
using grader::Package;

// A package's cases, read as if they were Snake's.
struct SnakeReading {
    // In the package's order. Empty for another problem.
    std::vector<CheckedCase> cases;
    // The inputs are games, but the answers are not Snake's.
    bool only_looks_alike = false;
};

bool is_named_snake(const Package& package) {
    return std::ranges::any_of(package.metadata.names, [](const auto& entry) {
        return grader::is_among(grader::in_lower_case(entry.second), {"snake", "뱀"});
    });
}

// The data decides, since names change and files get broken. Another problem may have the same
// input, so the answers must be Snake's too, unless the package says that it is Snake.
SnakeReading read_as_snake(const Package& package, int jobs) {
    std::vector<CheckedCase> cases(package.cases.size());
    grader::for_each_index(cases.size(), jobs, [&](std::size_t i) {
        const grader::TestCase& test = package.cases[i].test;
        cases[i] = check_case({test.input.file, {test.answer.file}, true});
    });
    const std::size_t games = std::ranges::count_if(cases, &CheckedCase::is_game);
    const std::size_t right =
        std::ranges::count_if(cases, [](const CheckedCase& each) { return each.test.has_value(); });
    if (games == 0) return {};
    const bool mostly_games = 2 * games >= cases.size();
    if (is_named_snake(package) || (mostly_games && 2 * right >= games)) return {std::move(cases)};
    return {.only_looks_alike = mostly_games};
}

// Snake's reader says exactly what is wrong with a file, so what others say of it is a repeat.
void add_snake_findings(CheckReport& report, const std::vector<CheckedCase>& cases) {
    CheckReport own;
    for (const CheckedCase& each : cases) {
        for (const CheckedFile& file : each.files) add_file(own, file, false);
    }
    std::set<std::string_view> faulty;
    for (const Finding& finding : own.findings) faulty.insert(finding.file);
    std::erase_if(report.findings, [&](const Finding& finding) {
        const bool is_of_contents = finding.line > 0 || finding.code == grader::invalid_input_code;
        return is_of_contents && faulty.contains(finding.file);
    });
    const std::set<std::string> listed(report.files.begin(), report.files.end());
    std::erase_if(own.files, [&](const std::string& file) { return listed.contains(file); });
    // Before what follows from them.
    append(own, report);
    report = std::move(own);
}

CheckReport run_checks(const grader::PackageReading& reading, const SnakeReading& snake,
                       grader::CheckOptions options) {
    for (std::size_t i = 0; i < snake.cases.size(); ++i) {
        if (!snake.cases[i].test) options.unfit_cases.insert(i);
    }
    grader::CheckProgress progress;
    const grader::ProgressLine line(STDERR_FILENO, [&] {
        return fmt::format("{}: {}/{}", progress.stage.load(), progress.done.load(),
                           progress.total.load());
    });
    CheckReport report = grader::check_package(reading, options, progress);
    add_snake_findings(report, snake.cases);
    if (snake.only_looks_alike) {
        report.findings.push_back(
            {.severity = grader::Severity::warning,
             .code = grader::not_checked_code,
             .file = reading.package.folder / "data",
             .message = "taken for another problem: the inputs are games of Snake, but most "
                        "answers are not Snake's",
             .remedy = "If it is Snake, name it Snake in problem.yaml and the statement."});
    }
    return report;
}

// What was rewritten, and what could not be.
CheckReport fix_cases(const std::vector<CheckedCase>& cases) {
    CheckReport report;
    for (const CheckedCase& each : cases) {
        for (const CheckedFile& file : each.files) add_file(report, file, true);
    }
    std::erase_if(report.findings,
                  [](const Finding& each) { return each.code != grader::cannot_fix_code; });
    report.files.clear();
    return report;
}

void add_strength(CheckReport& report, const Package& package,
                  const std::vector<CheckedCase>& cases, int jobs) {
    std::vector<generator::SolvedGame> tests;
    for (const CheckedCase& each : cases) {
        if (each.test) tests.push_back(*each.test);
    }
    std::vector<Finding> findings;
    report.packages.back().strength = audit(findings, tests, package.folder / "data", jobs);
    for (Finding& finding : findings) {
        // The reading has found the duplicates that are equal byte for byte.
        const bool is_known = std::ranges::any_of(report.findings, [&](const Finding& other) {
            return other.code == finding.code && other.file == finding.file;
        });
        if (!is_known) report.findings.push_back(std::move(finding));
    }
}

}  // namespace

CheckReport check_package(grader::PackageReading reading, bool fix, int jobs,
                          const grader::LanguageFile& languages) {
    SnakeReading snake = read_as_snake(reading.package, jobs);
    if (fix && snake.cases.empty()) {
        warn(fmt::format("{}: --fix changes only Snake's test data",
                         reading.package.folder.native()));
    }
    CheckReport report = fix ? fix_cases(snake.cases) : CheckReport{};
    if (!report.fixes.empty()) {
        reading = grader::read_package(reading.package.folder);
        snake = read_as_snake(reading.package, jobs);
    }
    append(report, run_checks(reading, snake, {.jobs = jobs, .languages = languages}));
    if (!snake.cases.empty()) add_strength(report, reading.package, snake.cases, jobs);
    return report;
}

CheckReport check_package_data(const grader::PackageReading& reading, int jobs) {
    return run_checks(reading, read_as_snake(reading.package, jobs),
                      {.jobs = jobs, .data_only = true});
}

}  // namespace cli
