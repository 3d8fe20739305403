// The grade command: runs solutions on test cases and reports their verdicts.
#include "grader/judge/grade.h"

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "embedded/built_in_suite.h"
#include "grader/judge/solutions.h"
#include "grader/report/json.h"
#include "grader/report/progress_line.h"
#include "grader/report/summary.h"

namespace cli {
namespace {

// `grade --json a.cpp b.cpp` is an easy slip, and would destroy a.cpp.
void require_no_solution(const std::string& report, const grader::Compiler& compiler) {
    std::error_code error;
    if (report == standard_stream) return;
    if (std::filesystem::is_regular_file(report, error) && compiler.recognises(report)) {
        throw UsageError(report + ": looks like a solution, which the report would overwrite");
    }
}

Exit run_grade(const Arguments& arguments) {
    const grader::GradeOptions options{limits_from(arguments), jobs_from(arguments),
                                       arguments.has("all")};
    if (arguments.operands.empty()) throw UsageError("expected a solution to grade");
    grader::Compiler compiler;
    const auto json = arguments.text("json");
    if (json) {
        require_no_solution(*json, compiler);
        require_writable(*json);
    }
    const auto solutions =
        grader::find_solutions({arguments.operands.begin(), arguments.operands.end()}, compiler);
    const auto folder = arguments.text("tests");
    const grader::TestSet tests =
        folder ? grader::tests_in_folder(*folder) : grader::tests_in_memory(built_in_suite());

    grader::Report report{options.limits, tests.cases.size(), grader::missing_guards()};
    report.warnings.insert(report.warnings.end(), tests.warnings.begin(), tests.warnings.end());
    for (const std::string& warning : report.warnings) complain("snakejudge: warning: " + warning);
    {
        grader::Progress progress;
        const grader::ProgressLine line(STDERR_FILENO, [&] {
            return grader::describe_progress(progress, solutions, tests.cases.size());
        });
        report.submissions = grader::grade(solutions, tests.cases, options, compiler, progress);
    }

    // The file comes first, so that it is complete even if stdout is a closed pipe.
    if (json) write_report(*json, grader::render_json(report));
    if (json != standard_stream) {
        print(grader::render_summary(report, grader::palette_for(STDOUT_FILENO)));
    }
    if (report.count(grader::Verdict::judge_error) > 0) return Exit::could_not_work;
    return report.ok() ? Exit::passed : Exit::finding;
}

}  // namespace

Command grade_command() {
    return {
        .name = "grade",
        .operands = "SOLUTION...",
        .summary = "Run solutions on test cases, under limits, and give each a verdict",
        .flags = {{"tests", "PATH", "a folder of test cases (default: the built-in suite)"},
                  {"all", "", "run every case, instead of stopping at a failure"},
                  time_limit_flag(),
                  memory_limit_flag(),
                  output_limit_flag(),
                  jobs_flag(),
                  {"json", "FILE", "write the report as JSON; - is standard output"}},
        .notes =
            "A SOLUTION is a source file, an executable, or a folder of them.\n"
            "A test case is NAME.in with NAME.ans or NAME.out beside it.\n"
            "Verdicts: AC accepted, WA wrong answer, TLE/MLE/OLE time/memory/output limit,\n"
            "RTE run-time error, CE compile error, JE a fault of the judge.\n",
        .examples = {{"my.cpp", "grade on the built-in suite"},
                     {"class/ --tests tests --all", "a folder, on your cases"},
                     {"my.py --json -", "the report as JSON"}},
        .run = run_grade,
    };
}

}  // namespace cli
