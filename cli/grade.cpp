// The grade command: runs solutions on test cases and reports their verdicts.
#include "grader/judge/grade.h"

#include <set>

#include "cli/command.h"
#include "cli/grade_reports.h"
#include "cli/grade_store.h"
#include "cli/options.h"
#include "cli/output.h"
#include "embedded/built_in_suite.h"
#include "grader/judge/shelf.h"
#include "grader/judge/solutions.h"
#include "grader/package/grading.h"
#include "grader/package/read.h"
#include "grader/report/progress_line.h"
#include "grader/store/archive.h"

namespace cli {
namespace {

// Once each, since a missing compiler is the same cause for many solutions.
void complain_of_unjudged(const grader::Report& report) {
    std::set<std::string> causes;
    for (const grader::Submission& submission : report.submissions) {
        if (submission.judge_error && causes.insert(*submission.judge_error).second) {
            complain("snakejudge: " + *submission.judge_error);
        }
    }
}

// What solutions are graded on, and how.
struct Task {
    grader::TestSet tests;
    grader::GradeOptions options;
};

Task task_of_package(const std::string& folder) {
    std::vector<std::string> warnings;
    const grader::Package package = grader::read_package_for_grading(folder, &warnings);
    Task task{grader::tests_of(package), grader::grade_options_of(package)};
    task.tests.warnings.insert(task.tests.warnings.begin(), warnings.begin(), warnings.end());
    return task;
}

Task task_of_folder(const std::string& folder, bool has_checker) {
    if (has_checker) return {grader::tests_in_folder(folder, grader::EmptyAnswer::allow)};
    Task task{grader::tests_in_folder(folder)};
    if (const auto warning = grader::warning_of_enclosing_package(folder)) {
        task.tests.warnings.push_back(*warning);
    }
    return task;
}

// The flags win over what a package says.
Task task_from(const Arguments& arguments) {
    const auto folder = arguments.text("tests");
    const auto checker = arguments.text("checker");
    Task task;
    if (!folder) {
        task.tests = grader::tests_in_memory(built_in_suite());
    } else if (grader::is_package(*folder)) {
        task = task_of_package(*folder);
    } else {
        task = task_of_folder(*folder, checker.has_value());
    }
    grader::GradeOptions& options = task.options;
    options.limits = limits_from(arguments, options.limits);
    options.jobs = jobs_from(arguments);
    options.all_cases = arguments.has("all");
    options.shelf = std::make_shared<grader::Shelf>();
    if (checker) options.checkers = {{*checker}, grader::CheckerProtocol::testlib};
    options.checkers.languages = languages_from(arguments);
    return task;
}

Exit run_grade(const Arguments& arguments) {
    const auto shard = shard_from(arguments);
    Task task = task_from(arguments);
    const grader::TestSet& tests = task.tests;
    if (arguments.operands.empty()) throw UsageError("expected a solution to grade");
    grader::Compiler compiler(
        {.sanitize = arguments.has("sanitize"), .languages = task.options.checkers.languages});
    require_report_files(arguments);
    const auto solutions =
        grader::find_solutions({arguments.operands.begin(), arguments.operands.end()}, compiler);

    grader::Report report{task.options.limits, {}, grader::missing_guards()};
    for (const grader::TestCase& test : tests.cases) report.case_names.push_back(test.name);
    report.sanitized = arguments.has("sanitize");
    report.warnings.insert(report.warnings.end(), tests.warnings.begin(), tests.warnings.end());
    report.warnings.insert(report.warnings.end(), solutions.warnings.begin(),
                           solutions.warnings.end());
    report.passed_over = solutions.passed_over;
    for (const std::string& warning : report.warnings) complain("snakejudge: warning: " + warning);
    if (const auto store = arguments.text("store")) {
        task.options.archive =
            std::make_shared<grader::Archive>(*store, tests.cases, task.options.checkers);
        task.options.shard = shard.value_or(grader::Shard{});
        report.has_store = true;
        report.shard = shard;
    }
    {
        grader::Progress progress;
        const grader::ProgressLine line =
            grader::show_progress(STDERR_FILENO, progress, solutions.files, tests.cases.size());
        report.submissions =
            grader::grade(solutions.files, tests.cases, task.options, compiler, progress);
    }

    if (const auto damage = report.has_store ? task.options.archive->warning() : std::nullopt) {
        report.warnings.push_back(*damage);
        complain("snakejudge: warning: " + *damage);
    }
    complain_of_unjudged(report);
    write_reports(arguments, report, tests.cases);
    if (report.count(grader::Verdict::judge_error) > 0) return Exit::could_not_work;
    return report.ok() ? Exit::passed : Exit::finding;
}

}  // namespace

Command grade_command() {
    return {
        .name = "grade",
        .operands = "SOLUTION...",
        .summary = "Run solutions on test cases, under limits, and give each a verdict",
        .flags = with_report_flags(
            {{"tests", "PATH", "a folder of cases, or a package (default: built in)"},
             {"checker", "PROGRAM", "judge outputs with a testlib-style checker"},
             {"all", "", "run every case, instead of stopping at a failure"},
             time_limit_flag(),
             memory_limit_flag(),
             output_limit_flag(),
             sanitize_flag(),
             languages_flag(),
             jobs_flag(),
             store_flag(),
             shard_flag()}),
        .notes =
            "A SOLUTION is a source file, an executable, or a folder of them.\n"
            "A test case is NAME.in with NAME.ans or NAME.out beside it.\n"
            "A problem package brings its own limits, comparison flags and checker.\n"
            "Verdicts: AC accepted, WA wrong answer, TLE/MLE/OLE time/memory/output limit,\n"
            "RTE run-time error, CE compile error, JE a fault of the judge.\n",
        .examples = {{"my.cpp", "grade on the built-in suite"},
                     {"class/ --tests tests --all", "a folder, on your cases"},
                     {"class/ --html report.html", "a page to browse and share"},
                     {"my.py --json -", "the report as JSON"}},
        .run = run_grade,
    };
}

}  // namespace cli
