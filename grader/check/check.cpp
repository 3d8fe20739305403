#include "grader/check/check.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/check/package_check.h"
#include "grader/gen/ledger.h"
#include "grader/judge/tokens.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// A path names the submissions below it, and the one that it is part of.
bool names(const fs::path& named, const Submission& submission) {
    const fs::path path = fs::absolute(submission.path).lexically_normal();
    return is_inside(path, fs::absolute(named)) || is_inside(fs::absolute(named), path);
}

Problem problem_to_check(Problem problem, const CheckSettings& settings) {
    if (!settings.validator.empty()) {
        problem.validators = {settings.validator};
        problem.validators_may_exit_0 = true;
    }
    if (settings.time_limit) {
        problem.stated.seconds = problem.limits.cpu_seconds = *settings.time_limit;
    }
    const std::vector<fs::path> accepted = problem.accepted();
    std::erase_if(problem.submissions, [&](const Submission& each) {
        const auto names_it = [&](const fs::path& named) { return names(named, each); };
        // A limit that is not stated is inferred from the accepted ones.
        return !settings.only.empty() && std::ranges::none_of(settings.only, names_it) &&
               (problem.stated.seconds || std::ranges::count(accepted, each.path) == 0);
    });
    return as_its_judge_takes(std::move(problem));
}

// The header costs what two compiles save, and meanwhile the other jobs compile without it.
bool repays_precompiling(const Problem& problem) {
    return std::ranges::count_if(problem.submissions, [](const Submission& each) {
               return is_among(each.path.extension().native(), {".cc", ".cpp"});
           }) >= 6;
}

// The programs that judge outputs, each in its role.
std::vector<std::pair<Role, fs::path>> judging_programs(const Problem& problem) {
    std::vector<std::pair<Role, fs::path>> programs;
    programs.reserve(problem.checkers.programs.size() + 1);
    for (const fs::path& path : problem.checkers.programs) {
        programs.emplace_back(
            problem.type.interactive && programs.empty() ? Role::interactor : Role::checker, path);
    }
    if (!problem.checkers.grader.empty()) {
        programs.emplace_back(Role::grader, problem.checkers.grader);
    }
    return programs;
}

// Builds all programs at once, so that no core waits for one slow compile.
void compile_ahead(PackageCheck& check) {
    const Problem& problem = check.problem;
    std::vector<std::pair<Role, fs::path>> programs;
    if (!check.settings.data_only) programs = judging_programs(problem);
    for (const auto* validators : {&problem.validators, &problem.answer_validators}) {
        for (const fs::path& path : *validators) programs.emplace_back(Role::validator, path);
    }
    const std::size_t tools = programs.size();
    for (const Submission& each : problem.submissions) {
        if (!check.settings.data_only) programs.emplace_back(Role::solution, each.path);
    }
    std::atomic<std::size_t> tools_left = tools;
    check.progress.begin("Compiling validators", tools);
    check.pool.scan(programs.size(), [&](std::size_t i, Job&) {
        // The other submissions are compiled while some already run.
        if (tools_left == 0) return Pool::Next::stop;
        try {
            check.toolbox.build(programs[i].first, programs[i].second);
        } catch (const std::runtime_error&) {
            // The step that needs the program reports this.
        }
        if (i < tools) check.progress.settled_cases = tools - --tools_left;
        return Pool::Next::go_on;
    });
}

// Why no output can be judged, if that is so.
std::optional<std::string> obstacle_to_judging(PackageCheck& check, bool can_judge) {
    const std::vector<std::string>& kinds = check.problem.unsupported;
    if (!kinds.empty()) return "not supported: " + joined(kinds, ", ");
    if (!can_judge) return "the errors leave in doubt how to judge";
    if (check.fit_cases.empty()) return "there is no sound case";
    bool all_build = true;
    for (const auto& program : judging_programs(check.problem)) {
        all_build &= check.try_building(
            program.second, [&] { check.toolbox.build_tool(program.first, program.second); });
    }
    return all_build ? std::nullopt : std::optional("the output validator cannot be run");
}

// A judge takes the bytes as they are, which can fail right solutions even if it fails none here.
void fail_text_that_changes_verdicts(PackageCheck& check) {
    std::set<std::pair<std::string, std::string>> harmful;
    for (const TestCase& test : check.problem.cases) {
        harmful.emplace("bom", test.input.file);
        harmful.emplace("bom", test.answer.file);
        if (check.problem.checkers.programs.empty() &&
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
    const Problem& problem = check.problem;
    if (const auto obstacle = obstacle_to_judging(check, can_judge)) {
        // A package that was not judged must not pass, but one error is enough for that.
        const bool has_failed =
            std::ranges::any_of(check.report.findings, [&](const Finding& each) {
                return each.severity == Severity::error &&
                       !is_among(each.code, check.settings.ignored);
            });
        const std::string message = fmt::format("no submission was run ({})", *obstacle);
        return check.add(as_warning(
            make_finding(not_checked_code, {problem.folder / "submissions"}, message), has_failed));
    }
    if (const std::size_t count = check.settings.inspection.unfit_cases.size(); count > 0) {
        check.warn(not_checked_code, problem.data_folder,
                   fmt::format("no submission was run on {} with errors", counted(count, "case")),
                   "Correct the errors, and check again.");
    }
    fail_text_that_changes_verdicts(check);
    for (const fs::path& path : problem.checkers.programs) check.report.files.push_back(path);
    if (check.settings.only.empty()) check_outputs(check);
    if (!problem.submissions.empty()) check_submissions(check, facts);
    // Those that were left out might bound it further.
    if (!check.settings.only.empty()) facts.suggested_time_limit.reset();
    if (check.settings.search_count > 0) search_new_inputs(check, facts);
}

}  // namespace

PackageCheck::PackageCheck(Problem read, const CheckSettings& given, Pool& jobs, Progress& shown)
    : problem(problem_to_check(std::move(read), given)),
      settings(given),
      pool(jobs),
      progress(shown),
      toolbox(problem, pool,
              {.languages = given.languages,
               .precompiles = given.is_one_of_many || repays_precompiling(problem)}),
      report(given.inspection.report) {
    if (!settings.store.empty()) cache.emplace(settings.store, toolbox);
    for (std::size_t i = 0; i < problem.cases.size(); ++i) {
        if (!settings.inspection.unfit_cases.contains(i)) fit_cases.push_back(i);
    }
    for (const auto* findings :
         {&settings.inspection.report.findings, &settings.inspection.audit}) {
        for (const Finding& each : *findings) inspected_.emplace(each.file, &each);
    }
}

void PackageCheck::add(Finding finding) {
    const auto [first, end] = inspected_.equal_range(finding.file);
    const bool is_of_contents = finding.line > 0 || finding.code == "invalid-input";
    const bool is_told = std::any_of(first, end, [&](const auto& earlier) {
        return earlier.second->code == finding.code || (is_of_contents && earlier.second->line > 0);
    });
    if (!is_told) report.findings.push_back(std::move(finding));
}

void PackageCheck::add(FindingCode code, const fs::path& file, std::string message,
                       std::string remedy) {
    add(make_finding(code, {file}, std::move(message), std::move(remedy)));
}

void PackageCheck::warn(FindingCode code, const fs::path& file, std::string message,
                        std::string remedy) {
    add(as_warning(make_finding(code, {file}, std::move(message), std::move(remedy))));
}

bool PackageCheck::try_building(const fs::path& path, const std::function<void()>& build) {
    try {
        build();
        return true;
    } catch (const ToolDoesNotCompile& error) {
        report_compile_error(path, error.cause);
    } catch (const std::system_error&) {
        // A full disk, say, is no missing language.
        throw;
    } catch (const std::runtime_error& error) {
        report_unbuilt(path, error.what());
    }
    return false;
}

void PackageCheck::report_compile_error(const fs::path& path, const std::string& error) {
    add("compile-error", path, "does not compile: " + gist_of(error));
}

void PackageCheck::report_unbuilt(const fs::path& path, std::string_view cause) {
    const bool is_unknown =
        path.has_extension() && fs::is_regular_file(path) && !toolbox.compiler.recognises(path);
    // The finding names the path already.
    add(not_checked_code, path,
        is_unknown ? path.extension().native() + " is not the extension of a known language"
                   : replaced(replaced(cause, path.native() + ": ", ""), path.native() + '/', ""),
        "Install its language if snakejudge supports it, or check it with another tool.");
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

CheckReport check_package(const Reading& reading, const CheckSettings& settings, Pool& pool,
                          Progress& progress) {
    PackageCheck check(reading.problem, settings, pool, progress);
    const Problem& problem = check.problem;
    check.report.files.push_back(problem.settings_file);
    for (const Finding& finding : reading.findings) {
        const auto is_named = [&](const fs::path& path) {
            return is_inside(fs::absolute(finding.file), fs::absolute(path));
        };
        if (settings.only.empty() || !reading.can_judge ||
            std::ranges::any_of(settings.only, is_named)) {
            check.add(finding);
        }
    }
    for (const Finding& finding : findings_of_case_list(problem)) check.add(finding);
    for (const fs::path& path : settings.only) {
        const auto is_named = [&](const Submission& each) { return names(path, each); };
        if (std::ranges::any_of(problem.submissions, is_named)) continue;
        check.add(not_checked_code, path, "names no submission of its package",
                  "Name a submission, or the package.");
    }
    PackageFacts facts{.folder = problem.folder,
                       .format = std::string(reading.format),
                       .cases = problem.cases.size(),
                       .time_limit = problem.stated.seconds,
                       .time_limit_is_stated = problem.stated.seconds.has_value(),
                       .time_limit_is_given = settings.time_limit.has_value(),
                       .strength = std::exchange(check.report.strength, std::nullopt),
                       .accepted_margin = problem.stated.accepted_margin,
                       .too_slow_margin = problem.stated.too_slow_margin};
    for (const TestCase& test : problem.cases) {
        std::error_code missing;
        facts.case_sizes.push_back(
            {test.name,
             {fs::file_size(test.input.file, missing), fs::file_size(test.answer.file, missing)}});
        if (missing) facts.case_sizes.back().second.second = 0;
    }
    for (const Submission& each : problem.submissions) {
        facts.submissions.push_back({each.name, check.toolbox.start_result(each.path)});
    }

    if (settings.only.empty()) {
        compile_ahead(check);
        check_inputs(check);
    }
    if (!settings.data_only) check_judging(check, reading.can_judge, facts);
    append(check.report, {.findings = settings.inspection.audit});
    check.report.packages.push_back(std::move(facts));
    return std::move(check.report);
}

}  // namespace grader
