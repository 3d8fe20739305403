// Tells a package for Snake from any other, and holds its cases to the reference.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "cli/snake/check_files.h"
#include "grader/formats/formats.h"
#include "grader/os/files.h"
#include "grader/os/text.h"

namespace cli::builtin {
namespace {

using grader::CheckedFile;
using grader::CheckReport;
using grader::Problem;

// A package's cases, read as if they were Snake's.
struct SnakeReading {
    // In the package's order. Empty for another problem.
    std::vector<CheckedCase> cases;
    // The inputs are games, but the answers are not Snake's.
    bool only_looks_alike = false;
};

bool is_named_snake(const Problem& package) {
    return std::ranges::any_of(package.metadata.names, [](const auto& entry) {
        return grader::is_among(grader::in_lower_case(entry.second), {"snake", "뱀"});
    });
}

// The data decides, since names change and files get broken. Another problem may have the same
// input, so the answers must be Snake's too, unless the package says that it is Snake.
SnakeReading read_as_snake(const Problem& package, grader::Pool& pool) {
    std::vector<CheckedCase> cases(package.cases.size());
    pool.for_each(cases.size(), [&](std::size_t i, grader::Job&) {
        const grader::TestCase& test = package.cases[i];
        cases[i] = check_case({test.input.file, {test.answer.file}, true}, cases.size());
    });
    const std::size_t games = std::ranges::count_if(cases, &CheckedCase::is_game);
    const std::size_t right =
        std::ranges::count_if(cases, [](const CheckedCase& each) { return each.test.has_value(); });
    if (games == 0) return {};
    const bool mostly_games = 2 * games >= cases.size();
    if (is_named_snake(package) || (mostly_games && 2 * right >= games)) return {std::move(cases)};
    return {.only_looks_alike = mostly_games};
}

// The cases that pass a limit of Snake, and that the package's own validators accept.
std::set<std::size_t> beyond_our_limits(const Problem& package, const SnakeReading& snake,
                                        const grader::LanguageFile& languages, grader::Pool& pool) {
    std::set<std::size_t> beyond;
    for (std::size_t i = 0; i < snake.cases.size(); ++i) {
        const auto is_of_limits = [](const grader::Finding& each) {
            return grader::is_among(each.code, {"out-of-range", "too-large"});
        };
        if (std::ranges::any_of(snake.cases[i].files[0].findings, is_of_limits)) beyond.insert(i);
    }
    if (beyond.empty() || package.validators.empty()) return {};
    const Problem problem = as_its_judge_takes(package);
    grader::Toolbox toolbox(problem, pool, {.languages = languages});
    try {
        const grader::Validators validators = toolbox.build_validators();
        const std::vector<std::size_t> asked(beyond.begin(), beyond.end());
        std::vector<char> rejected(snake.cases.size());
        pool.for_each(asked.size(), [&](std::size_t at, grader::Job& job) {
            const grader::TestCase& test = problem.cases[asked[at]];
            rejected[asked[at]] =
                static_cast<char>(validators.validate(load(test.input), {test}, job).has_value());
        });
        std::erase_if(beyond, [&](std::size_t i) { return rejected[i] != 0; });
        return beyond;
    } catch (const std::runtime_error&) {
        return {};  // The check goes on to say why they cannot be run.
    }
}

}  // namespace

bool is_own(const Problem& package, grader::Pool& pool) {
    const SnakeReading snake = read_as_snake(package, pool);
    return !snake.cases.empty() && beyond_our_limits(package, snake, {}, pool).empty();
}

CheckReport fix_package(const Problem& package, grader::Pool& pool) {
    const SnakeReading snake = read_as_snake(package, pool);
    if (snake.cases.empty()) {
        warn(fmt::format("{}: --fix changes only Snake's test data", package.folder.native()));
    }
    CheckReport report;
    for (const CheckedCase& each : snake.cases) {
        for (const CheckedFile& file : each.files) fix_file(report, file);
    }
    return report;
}

grader::Inspection inspect(const Problem& package, const grader::CheckSettings& settings,
                           grader::Pool& pool) {
    const SnakeReading snake = read_as_snake(package, pool);
    grader::Inspection inspection;
    CheckReport& report = inspection.report;
    if (snake.only_looks_alike) {
        report.findings.push_back(
            {.severity = grader::Severity::warning,
             .code = grader::not_checked_code,
             .file = package.folder / "data",
             .message = "taken for another problem: the inputs are games of Snake, but most "
                        "answers are not Snake's",
             .remedy = "If it is Snake, name it Snake in problem.yaml and the statement."});
    }
    const std::set<std::size_t> beyond =
        beyond_our_limits(package, snake, settings.languages, pool);
    if (!beyond.empty()) {
        report.findings.push_back(
            {.severity = grader::Severity::warning,
             .code = "own-limits",
             .file = package.cases[*beyond.begin()].input.file,
             .message = "beyond the limits of Snake, but the package's validator accepts it, so "
                        "the package is judged by its own rules",
             .remedy = "If the usual limits are meant, tighten the validator."});
    }
    std::vector<generator::SolvedGame> tests;
    for (std::size_t i = 0; i < snake.cases.size(); ++i) {
        if (beyond.contains(i)) continue;
        for (const CheckedFile& file : snake.cases[i].files) add_file(report, file, false);
        if (const auto& test = snake.cases[i].test) {
            tests.push_back(*test);
        } else {
            inspection.unfit_cases.insert(i);
        }
    }
    if (!settings.data_only && beyond.empty() && !snake.cases.empty()) {
        report.strength = audit(inspection.audit, tests, package.folder / "data", pool);
    }
    return inspection;
}

}  // namespace cli::builtin
