// The grade command: runs solutions on test cases and reports their verdicts.
#include "grader/judge/grade.h"

#include <fmt/core.h>

#include <set>

#include "cli/command.h"
#include "cli/grade_reports.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/reports.h"
#include "cli/solutions.h"
#include "embedded/built_in_suite.h"
#include "grader/judge/shelf.h"
#include "grader/package/task.h"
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

std::optional<grader::Shard> shard_from(const Arguments& arguments) {
    const auto text = arguments.text("shard");
    if (!text) return std::nullopt;
    const auto shard = grader::parse_shard(*text);
    if (!shard) {
        throw UsageError(
            fmt::format("--shard needs I/N with 1 <= I <= N <= {}, as in 2/8, not '{}'",
                        grader::most_shards, *text));
    }
    if (!arguments.has("store")) throw UsageError("--shard needs --store, to keep its verdicts");
    // These would pass for a report of the whole.
    for (const char* report : {"csv", "html"}) {
        if (!arguments.has(report)) continue;
        throw UsageError(
            fmt::format("--{} needs all shares; give it to a last run without --shard", report));
    }
    return shard;
}

// The flags win over what a package says.
grader::Task task_from(const Arguments& arguments) {
    const auto folder = arguments.text("tests");
    const auto checker = arguments.text("checker");
    grader::Task task = folder ? grader::task_at(*folder, checker.has_value())
                               : grader::Task{grader::tests_in_memory(built_in_suite())};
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
    grader::Task task = task_from(arguments);
    const grader::TestSet& tests = task.tests;
    if (arguments.operands.empty()) throw UsageError("expected a solution to grade");
    grader::Compiler compiler(
        {.sanitize = arguments.has("sanitize"), .languages = task.options.checkers.languages});
    require_report_files(arguments);

    grader::Report report{task.options.limits, {}, grader::missing_guards()};
    for (const grader::TestCase& test : tests.cases) report.case_names.push_back(test.name);
    report.sanitized = arguments.has("sanitize");
    report.warnings.insert(report.warnings.end(), tests.warnings.begin(), tests.warnings.end());
    const auto solutions = solutions_from(arguments, compiler, report);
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
            grader::show_progress(STDERR_FILENO, progress, solutions, tests.cases.size());
        report.submissions =
            grader::grade(solutions, tests.cases, task.options, compiler, progress);
    }

    if (const auto damage = report.has_store ? task.options.archive->warning() : std::nullopt) {
        report.warnings.push_back(*damage);
        warn(*damage);
    }
    complain_of_unjudged(report);
    write_grade_reports(arguments, report, tests.cases);
    return exit_for_verdicts(report);
}

}  // namespace

Command grade_command() {
    return {
        .name = "grade",
        .operands = "SOLUTION...",
        .summary = "Run solutions on test cases, under limits, and give each a verdict",
        .flags = joined({
            {{"tests", "PATH", "a folder of cases, or a package (default: built in)"},
             {"checker", "PROGRAM", "judge outputs with a testlib-style checker"},
             {"all", "", "run every case, instead of stopping at a failure"}},
            run_flags(),
            {{"store", "DIR", "keep verdicts here, and run only what is missing"},
             {"shard", "I/N", "do only share I of N, into the store"},
             json_flag(),
             {"csv", "FILE", "write a table for a spreadsheet"},
             {"junit", "FILE", "write JUnit XML for a CI system"},
             {"html", "FILE", "write a web page with every verdict and failure"}},
        }),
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
