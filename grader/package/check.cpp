#include "grader/package/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/package/checking.h"
#include "grader/package/grading.h"

namespace grader {
namespace {

// What the formats call typical of a judge. The grader's own default would fail sound packages.
constexpr std::int64_t unstated_memory_bytes = 2048 * mib;

GradeOptions grading_for(const Package& package) {
    GradeOptions grading = grade_options_of(package);
    if (!package.limits.memory_mib) grading.limits.memory_bytes = unstated_memory_bytes;
    return grading;
}

std::vector<std::size_t> fit_cases_of(const Package& package, const CheckOptions& options) {
    std::vector<std::size_t> cases;
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        if (!options.unfit_cases.contains(i)) cases.push_back(i);
    }
    return cases;
}

PackageFacts facts_of(const Package& package) {
    PackageFacts facts{.folder = package.folder,
                       .format = name_of(package.format),
                       .cases = package.cases.size(),
                       .time_limit = package.limits.seconds,
                       .time_limit_is_stated = package.limits.seconds.has_value()};
    for (const PackageSubmission& each : package.submissions) {
        facts.submissions.push_back({.name = each.name, .file = each.path});
    }
    return facts;
}

bool output_validators_build(Checking& checking) {
    const Checkers& checkers = checking.grading.checkers;
    const auto builds = checking.build_all(checkers.programs, checkers.limits);
    return std::ranges::all_of(builds, [](const auto& build) { return build && build->program; });
}

// Why no output can be judged, if that is so.
std::optional<std::string> obstacle_to_judging(Checking& checking, bool can_judge) {
    const std::vector<std::string>& kinds = checking.package.unsupported;
    if (!kinds.empty()) return fmt::format("not supported: {}", fmt::join(kinds, ", "));
    if (!can_judge) return "the errors leave in doubt how to judge";
    if (checking.fit_cases.empty()) return "there is no sound case";
    if (!output_validators_build(checking)) return "the output validator cannot be run";
    return std::nullopt;
}

// We run submissions on cleaned copies of the cases, but a judge takes the bytes as they are. Where
// that would change its verdicts, ours must not pass the package.
void fail_text_that_changes_verdicts(Checking& checking) {
    const Package& package = checking.package;
    std::set<std::pair<std::string, std::string>> harmful;
    for (const PackageCase& each : package.cases) {
        const TestCase& test = each.test;
        harmful.emplace("bom", test.input.file);
        harmful.emplace("bom", test.answer.file);
        if (package.output_validators.empty() &&
            parse_comparison(test.checker_arguments).space_change_sensitive) {
            harmful.emplace("crlf", test.answer.file);
        }
    }
    for (Finding& finding : checking.report.findings) {
        if (!harmful.contains({finding.code, finding.file})) continue;
        finding.severity = Severity::error;
        finding.message += ", which a judge takes as part of the case";
    }
}

void check_judging(Checking& checking, bool can_judge, PackageFacts& facts) {
    const Package& package = checking.package;
    if (const auto obstacle = obstacle_to_judging(checking, can_judge)) {
        // A package that was not judged must not pass, but one error is enough for that.
        const bool must_fail = checking.report.ok();
        checking.add(must_fail ? Severity::error : Severity::warning, not_checked_code,
                     package.folder / "submissions",
                     fmt::format("no submission was run ({})", *obstacle),
                     "Remove the cause, or check them with another tool.");
        return;
    }
    if (const std::size_t count = checking.options.unfit_cases.size(); count > 0) {
        checking.add(Severity::warning, not_checked_code, package.folder / "data",
                     fmt::format("no submission was run on {} with errors", counted(count, "case")),
                     "Correct the errors, and check again.");
    }
    fail_text_that_changes_verdicts(checking);
    const OutputJudge judge(checking.grading.checkers);
    for (const fs::path& path : package.output_validators) checking.report.files.push_back(path);
    check_outputs(checking, judge);
    if (!package.submissions.empty()) check_submissions(checking, judge, facts);
}

}  // namespace

CheckReport check_package(const PackageReading& reading, const CheckOptions& options,
                          CheckProgress& progress) {
    const Package& package = reading.package;
    Checking checking{package,
                      options,
                      progress,
                      grading_for(package),
                      fit_cases_of(package, options),
                      Compiler({.languages = options.languages}),
                      {.files = {package.folder / "problem.yaml"}, .findings = reading.findings}};
    checking.grading.checkers.languages = options.languages;
    PackageFacts facts = facts_of(package);
    check_inputs(checking);
    if (!options.data_only) check_judging(checking, reading.can_judge, facts);
    checking.report.packages.push_back(std::move(facts));
    return std::move(checking.report);
}

}  // namespace grader
