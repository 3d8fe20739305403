#include "grader/check/package_check.h"

#include <algorithm>
#include <system_error>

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

}  // namespace

PackageCheck::PackageCheck(const Package& checked, const CheckSettings& given, Pool& jobs,
                           Progress& shown)
    : package(checked),
      problem(problem_as_judges_take(checked)),
      settings(given),
      pool(jobs),
      progress(shown),
      compiler({.languages = given.languages}),
      report(given.inspection.report) {
    problem.checkers.languages = settings.languages;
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

std::vector<std::optional<Build>> PackageCheck::build_all(const std::vector<fs::path>& paths,
                                                          const Limits& limits,
                                                          const SourceRules& rules) {
    std::vector<std::optional<Build>> builds(paths.size());
    std::vector<std::string> obstacles(paths.size());
    run_stage("Compiling", paths.size(), [&](std::size_t i, Runner& runner) {
        try {
            builds[i] = compiler.build(paths[i], limits, runner, rules);
        } catch (const std::system_error&) {
            // A full disk, say, is no missing language.
            throw;
        } catch (const std::runtime_error& error) {
            obstacles[i] = describe_obstacle(error.what(), paths[i], compiler);
        }
    });
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (!builds[i]) {
            add(Severity::warning, not_checked_code, paths[i], obstacles[i],
                "Install its language if snakejudge supports it, or check it with another tool.");
        } else if (!builds[i]->program) {
            add(Severity::error, "compile-error", paths[i],
                "does not compile: " + gist_of(builds[i]->error), "Correct the program.");
        }
    }
    return builds;
}

void PackageCheck::run_stage(const char* name, std::size_t count,
                             const std::function<void(std::size_t, Runner&)>& step) {
    progress.begin(name, count);
    pool.for_each(count, [&](std::size_t i, Job& job) {
        step(i, job.runner);
        ++progress.settled_cases;
    });
}

}  // namespace grader
