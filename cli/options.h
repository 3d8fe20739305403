// The flags that mean the same in every command that takes them, each with its reader.
#pragma once

#include <cstdint>

#include "cli/command.h"
#include "cli/flags.h"
#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "grader/compile/language.h"
#include "grader/grade/grade.h"
#include "grader/judge/toolbox.h"
#include "grader/judge/verdict.h"
#include "grader/problem/problem.h"
#include "grader/run/pool.h"

namespace cli {

Flag seed_flag();
std::uint64_t seed_from(const Arguments& arguments);

Flag jobs_flag();
int jobs_from(const Arguments& arguments);

// For the commands that run solutions: the problem, its three limits, and how to run them.
std::vector<Flag> run_flags();
// The package that is meant where none is named: the one that holds the solutions, or else the
// working folder. Throws if they lie in several, or in one whose format is not read.
std::optional<grader::fs::path> implied_package(const std::vector<std::string>& solutions = {});
// With that package as --tests, unless the flags describe a problem.
Arguments with_implied_tests(Arguments arguments);
// The package, the folder or the built-in problem, changed by those flags that are given.
// If neither the package nor a flag states a time limit, this runs the package's submissions to
// infer one.
grader::Problem load_problem(const Arguments& arguments, const grader::LanguageFile& languages,
                             grader::Pool& pool);

// With any --validator in place of its own.
grader::Problem with_validator(grader::Problem problem, const Arguments& arguments);

Flag json_flag();

Flag languages_flag();
// The file that the flag names, or else the user's own. Throws if it has a fault.
grader::LanguageFile languages_from(const Arguments& arguments);

// What grade and stress do alike, before and after they run solutions.

// Notes in the report what was passed over, and then prints all the report's warnings.
template <typename Report>
std::vector<grader::fs::path> solutions_from(const Arguments& arguments,
                                             const grader::Toolbox& toolbox, Report& report) {
    const grader::Problem& problem = toolbox.problem;
    const grader::Solutions found = grader::find_solutions(
        {arguments.operands.begin(), arguments.operands.end()}, toolbox.compiler);
    report.warnings.insert(report.warnings.end(), problem.warnings.begin(), problem.warnings.end());
    report.passed_over = found.passed_over;
    report.warnings.insert(report.warnings.end(), found.warnings.begin(), found.warnings.end());
    for (const std::string& warning : report.warnings) warn(warning);
    return found.files;
}

template <typename Report>
Exit exit_for_verdicts(const Report& report) {
    if (report.count(grader::Verdict::judge_error) > 0) return Exit::could_not_work;
    return report.ok() ? Exit::passed : Exit::finding;
}

// Calls `work` for each problem of a contest, under its name. One that fails stops no other. Gives
// the worst of their exits.
inline Exit for_each_problem(const std::vector<grader::ContestProblem>& contest,
                             const std::function<Exit(const grader::fs::path&)>& work) {
    Exit worst = Exit::passed;
    for (const auto& [path, label, may_be_export] : contest) {
        print_for_people(grader::printable(label + (label.empty() ? "" : " ") + path.native()) +
                         (may_be_export ? ": passed over, as the export of a folder\n" : ":\n"));
        if (may_be_export) continue;
        try {
            worst = std::max(worst, work(path));
        } catch (const std::runtime_error& error) {
            complain("snakejudge: " + with_advice(error));
            worst = Exit::could_not_work;
        }
    }
    return worst;
}

// What check and export do alike with a package.

// With what is known of the built-in problem, and a line of progress.
inline grader::CheckReport check_package(const grader::Reading& reading,
                                         grader::CheckSettings settings, grader::Pool& pool) {
    settings.inspection = builtin::inspect(reading.problem, settings, pool);
    StageLog log(reading.problem.folder);
    return grader::check_package(reading, settings, pool, log.progress());
}

}  // namespace cli
