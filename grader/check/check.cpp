#include "grader/check/check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/gen/ledger.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"
#include "grader/store/stored_verdicts.h"

namespace grader {
namespace {

PackageFacts facts_of(const Package& package) {
    PackageFacts facts{.folder = package.folder,
                       .format = name_of(package.format),
                       .cases = package.cases.size(),
                       .time_limit = package.limits.seconds,
                       .time_limit_is_stated = package.limits.seconds.has_value()};
    for (const Submission& each : package.submissions) {
        facts.submissions.push_back({.name = each.name, .file = each.path});
    }
    return facts;
}

// Fills the cache with all programs at once, so that no core waits for one slow compile. The steps
// that use them report their faults.
void compile_ahead(PackageCheck& check) {
    const Problem& problem = check.problem;
    std::vector<fs::path> paths = problem.validators;
    const auto add = [&](const std::vector<fs::path>& more) {
        paths.insert(paths.end(), more.begin(), more.end());
    };
    if (!check.settings.data_only) add(problem.checkers.programs);
    add(check.package.answer_validators);
    const std::size_t tools = paths.size();
    for (const Submission& each : check.package.submissions) {
        if (!check.settings.data_only) paths.push_back(each.path);
    }
    std::atomic<std::size_t> tools_left = tools;
    check.progress.begin("Compiling validators", tools);
    check.pool.scan(paths.size(), [&](std::size_t i, Job& job) {
        // The other submissions are compiled while some already run.
        if (tools_left == 0) return Pool::Next::stop;
        std::optional<Finding> unreported;
        check.build(paths[i], problem.limits,
                    i < tools ? problem.tool_rules_for(paths[i]) : problem.rules, job.runner,
                    unreported);
        if (i < tools) check.progress.settled_cases = tools - --tools_left;
        return Pool::Next::go_on;
    });
}

bool output_validators_build(PackageCheck& check) {
    const Checkers& checkers = check.problem.checkers;
    std::vector<fs::path> programs = checkers.programs;
    if (!checkers.grader.empty()) programs.push_back(checkers.grader);
    const auto builds = check.build_all(programs, checkers.limits, checkers.rules);
    return std::ranges::all_of(builds, [](const auto& build) { return build && build->program; });
}

// Why no output can be judged, if that is so.
std::optional<std::string> obstacle_to_judging(PackageCheck& check, bool can_judge) {
    const std::vector<std::string>& kinds = check.package.unsupported;
    if (!kinds.empty()) return fmt::format("not supported: {}", fmt::join(kinds, ", "));
    if (!can_judge) return "the errors leave in doubt how to judge";
    if (check.fit_cases.empty()) return "there is no sound case";
    if (!output_validators_build(check)) return "the output validator cannot be run";
    return std::nullopt;
}

// A judge takes the bytes as they are, which can fail right solutions even if it fails none here.
void fail_text_that_changes_verdicts(PackageCheck& check) {
    const Package& package = check.package;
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
    for (Finding& finding : check.report.findings) {
        if (!harmful.contains({finding.code, finding.file})) continue;
        finding.severity = Severity::error;
        finding.message += ", which a judge takes as part of the case";
    }
}

void check_judging(PackageCheck& check, bool can_judge, PackageFacts& facts) {
    const Package& package = check.package;
    if (const auto obstacle = obstacle_to_judging(check, can_judge)) {
        // A package that was not judged must not pass, but one error is enough for that.
        const bool has_failed =
            std::ranges::any_of(check.report.findings, [&](const Finding& each) {
                return each.severity == Severity::error &&
                       !is_among(each.code, check.settings.ignored);
            });
        check.add(has_failed ? Severity::warning : Severity::error, not_checked_code,
                  package.folder / "submissions",
                  fmt::format("no submission was run ({})", *obstacle),
                  "Remove the cause, or check them with another tool.");
        return;
    }
    if (const std::size_t count = check.settings.inspection.unfit_cases.size(); count > 0) {
        check.add(Severity::warning, not_checked_code, package.folder / "data",
                  fmt::format("no submission was run on {} with errors", counted(count, "case")),
                  "Correct the errors, and check again.");
    }
    fail_text_that_changes_verdicts(check);
    if (check.memory.is_on()) {
        check.judging_key = identity_of(check.problem.checkers) + identity_of_files(check.problem);
        check.case_keys.resize(package.cases.size());
        check.pool.for_each(package.cases.size(), [&](std::size_t i, Job&) {
            check.case_keys[i] = identity_of(check.problem.cases[i]);
        });
    }
    const Checker judge(check.problem.checkers);
    for (const fs::path& path : package.output_validators) check.report.files.push_back(path);
    check_outputs(check, judge);
    if (!package.submissions.empty()) check_submissions(check, judge, facts);
    if (check.settings.search_count > 0) search_new_inputs(check, facts);
}

}  // namespace

CheckReport check_package(const PackageReading& reading, const CheckSettings& settings, Pool& pool,
                          Progress& progress) {
    PackageCheck check(reading.package, settings, pool, progress);
    check.report.files.push_back(
        reading.package.folder /
        (reading.package.format == PackageFormat::polygon ? "problem.xml" : "problem.yaml"));
    for (const Finding& finding : reading.findings) check.add(finding);
    for (const Finding& finding : findings_of_case_list(reading.package)) check.add(finding);
    PackageFacts facts = facts_of(reading.package);
    facts.strength = std::exchange(check.report.strength, std::nullopt);

    compile_ahead(check);
    check_inputs(check);
    if (!settings.data_only) check_judging(check, reading.can_judge, facts);
    append(check.report, {.findings = settings.inspection.audit});
    check.report.packages.push_back(std::move(facts));
    return std::move(check.report);
}

}  // namespace grader
