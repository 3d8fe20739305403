// What grade and stress do alike, before and after they run solutions.
#pragma once

#include "cli/command.h"
#include "cli/output.h"
#include "grader/grade/solutions.h"
#include "grader/judge/toolbox.h"
#include "grader/judge/verdict.h"
#include "grader/problem/problem.h"

namespace cli {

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

}  // namespace cli
