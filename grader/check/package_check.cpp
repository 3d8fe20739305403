#include "grader/check/package_check.h"

#include <algorithm>
#include <system_error>

#include "grader/os/text.h"
#include "grader/package/load.h"

namespace grader {
namespace {

// Without the path, which the finding names already.
std::string describe_obstacle(std::string_view message, const fs::path& path,
                              const Compiler& compiler) {
    if (path.has_extension() && fs::is_regular_file(path) && !compiler.recognises(path)) {
        return path.extension().native() + " is not the extension of a known language";
    }
    for (const std::string& prefix : {path.native() + ": ", path.native() + '/'}) {
        if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
    }
    return std::string(message);
}

// The header costs what two compiles save, and meanwhile the other jobs compile without it.
bool repays_precompiling(const Package& package) {
    return std::ranges::count_if(package.submissions, [](const Submission& each) {
               return is_among(each.path.extension().native(), {".cc", ".cpp"});
           }) >= 6;
}

}  // namespace

PackageCheck::PackageCheck(const Package& checked, const CheckSettings& given, Pool& jobs,
                           Progress& shown)
    : package(checked),
      problem(problem_as_judges_take(checked)),
      settings(given),
      pool(jobs),
      progress(shown),
      compiler({.languages = languages_of_judge(checked, given.languages),
                .precompiles = repays_precompiling(checked)}),
      report(given.inspection.report),
      memory(given.store) {
    problem.checkers.languages = languages_of_judge(package, settings.languages);
    if (!settings.validator.empty()) {
        problem.validators = {settings.validator};
        problem.validators_may_exit_0 = true;
    }
    for (std::size_t i = 0; i < package.cases.size(); ++i) {
        if (!settings.inspection.unfit_cases.contains(i)) fit_cases.push_back(i);
    }
    for (const Finding& each : settings.inspection.report.findings) {
        inspected_.emplace(each.file, &each);
    }
    for (const Finding& each : settings.inspection.audit) inspected_.emplace(each.file, &each);
}

void PackageCheck::add(Finding finding) {
    const auto [first, end] = inspected_.equal_range(finding.file);
    const bool is_of_contents = finding.line > 0 || finding.code == invalid_input_code;
    const bool is_told = std::any_of(first, end, [&](const auto& earlier) {
        return earlier.second->code == finding.code || (is_of_contents && earlier.second->line > 0);
    });
    if (!is_told) report.findings.push_back(std::move(finding));
}

void PackageCheck::add(Severity severity, std::string code, const fs::path& file,
                       std::string message, std::string remedy) {
    add({severity, std::move(code), file, 0, 0, std::move(message), std::move(remedy)});
}

std::optional<Build> PackageCheck::build(const fs::path& path, const Limits& limits,
                                         const SourceRules& rules, Runner& runner,
                                         std::optional<Finding>& fault) {
    try {
        Build built = compiler.build(path, limits, runner, rules);
        if (!built.program) {
            fault = {Severity::error,
                     "compile-error",
                     path,
                     0,
                     0,
                     "does not compile: " + gist_of(built.error),
                     "Correct the program."};
        }
        return built;
    } catch (const std::system_error&) {
        // A full disk, say, is no missing language.
        throw;
    } catch (const std::runtime_error& error) {
        fault = {Severity::error,
                 not_checked_code,
                 path,
                 0,
                 0,
                 describe_obstacle(error.what(), path, compiler),
                 "Install its language if snakejudge supports it, or check it with another tool."};
        return std::nullopt;
    }
}

std::vector<std::optional<Build>> PackageCheck::build_all(const std::vector<fs::path>& paths,
                                                          const Limits& limits,
                                                          const SourceRules& rules) {
    std::vector<std::optional<Build>> builds(paths.size());
    std::vector<std::optional<Finding>> faults(paths.size());
    pool.for_each(paths.size(), [&](std::size_t i, Job& job) {
        builds[i] = build(paths[i], limits, rules, job.runner, faults[i]);
    });
    for (const std::optional<Finding>& fault : faults) {
        if (fault) add(*fault);
    }
    return builds;
}

void PackageCheck::run_stage(const char* name, std::size_t count,
                             const std::function<void(std::size_t, Job&)>& step) {
    if (count == 0) return;
    progress.begin(name, count);
    pool.for_each(count, [&](std::size_t i, Job& job) {
        step(i, job);
        ++progress.settled_cases;
    });
}

}  // namespace grader
