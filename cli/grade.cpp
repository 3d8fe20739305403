// The grade command: runs solutions on test cases and reports their verdicts.
#include "grader/grade/grade.h"

#include <fmt/format.h>

#include <set>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "grader/grade/spill_file.h"
#include "grader/report/csv.h"
#include "grader/report/json.h"
#include "grader/report/junit.h"
#include "grader/report/progress_line.h"
#include "grader/report/summary.h"
#include "grader/store/run_cache.h"

namespace cli {
namespace {

// Once each, since a missing compiler is the same cause for many solutions.
void complain_of_unjudged(const grader::Report& report) {
    std::set<std::string> causes;
    for (const grader::Result& submission : report.submissions) {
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

void print_outputs(const grader::Report& report) {
    const grader::Palette palette = grader::palette_for(STDOUT_FILENO);
    for (const grader::Result& result : report.submissions) {
        for (const grader::Run& run : result.cases) {
            if (run.skipped) continue;
            const std::string title =
                fmt::format("{} on {}: {}", result.path, run.name, name_of(run.outcome.verdict));
            const std::string text = grader::shown_text(run.excerpts.output);
            print_for_people(palette.paint(grader::Colour::bold, grader::printable(title)) + '\n' +
                             text + (text.ends_with('\n') ? "\n" : "\n\n"));
        }
    }
}

void write_grade_reports(const Arguments& arguments, const grader::Report& report,
                         const grader::Problem& problem) {
    using grader::Sink;
    const std::vector<ReportWriter> writers{
        {json_format, [&](const Sink& sink) { write_json(report, sink); }},
        {csv_format, [&](const Sink& sink) { write_csv(report, sink); }},
        {junit_format, [&](const Sink& sink) { write_junit(report, sink); }},
        {html_format,
         [&](const Sink& sink) { write_html(report, builtin::widget_for(problem.cases), sink); }},
    };
    write_reports(arguments, writers, [&] {
        if (arguments.has("show")) print_outputs(report);
        std::optional<std::size_t> width;
        if (isatty(STDOUT_FILENO) == 1) width = grader::terminal_width(STDOUT_FILENO);
        print_for_people(render_summary(report, grader::palette_for(STDOUT_FILENO), width));
    });
}

Exit run_grade(const Arguments& given) {
    const Arguments arguments = with_implied_tests(given);
    const auto shard = shard_from(arguments);
    require_report_files(arguments);
    if (arguments.operands.empty()) throw UsageError("expected a solution to grade");
    if (arguments.has("show") && (arguments.has("store") || arguments.has("warm"))) {
        throw UsageError(
            "--show needs each case run afresh, so it cannot go with --store or --warm");
    }
    grader::Pool pool(jobs_from(arguments));
    const grader::LanguageFile languages = languages_from(arguments);
    const grader::Problem problem = load_problem(arguments, languages, pool);
    refuse_to_replace_inputs(arguments);
    grader::Toolbox toolbox(problem, pool, {arguments.has("sanitize"), languages});

    toolbox.keeps_outputs = arguments.has("show");
    grader::Report report{problem.limits, {}, grader::missing_guards()};
    for (const grader::TestCase& test : problem.cases) report.case_names.push_back(test.name);
    if (!given.has("tests")) {
        report.implied_problem =
            arguments.has("tests") ? grader::last_name_of(problem.folder) : "Snake";
    }
    report.sanitized = arguments.has("sanitize");
    report.is_scored = problem.type.scoring;
    report.best_score = problem.best_score();
    report.is_interactive = problem.type.interactive;
    report.warm = arguments.has("warm");
    report.has_store = arguments.has("store");
    report.shard = shard;
    const auto solutions = solutions_from(arguments, toolbox, report);
    const grader::GradeSettings settings{
        .all_cases = arguments.has("all"),
        .store = arguments.text("store").value_or(""),
        .shard = shard.value_or(grader::Shard{}),
        .spill = toolbox.keeps_outputs ? nullptr : std::make_shared<grader::SpillFile>(),
        .warm = report.warm};
    grader::Grades grades = [&] {
        grader::Progress progress;
        const grader::ProgressLine line =
            grader::show_progress(STDERR_FILENO, progress, solutions, problem.cases.size());
        return grader::grade(toolbox, solutions, settings, progress);
    }();
    report.submissions = std::move(grades.results);
    for (const std::string& damage : grades.warnings) warn(report.warnings.emplace_back(damage));
    complain_of_unjudged(report);
    write_grade_reports(arguments, report, problem);
    return exit_for_verdicts(report);
}

}  // namespace

Command grade_command() {
    return {
        .name = "grade",
        .operands = "SOLUTION...",
        .summary = "Run solutions on test cases, under limits, and give each a verdict",
        .flags = joined({
            run_flags(),
            {{"all", "", "run every case, instead of stopping at a failure"},
             {"show", "", "print each output, or the end of each dialogue"},
             {"warm", "", "start cases warm; each failure is confirmed cold"},
             {"store", "DIR", "keep verdicts here, and run only what is missing"},
             {"shard", "I/N", "do only share I of N, into the store"},
             json_flag(),
             {"csv", "FILE", "write a table for a spreadsheet"},
             {"junit", "FILE", "write JUnit XML for a CI system"},
             {"html", "FILE", "write a web page with every verdict and failure"}},
        }),
        .notes =
            "A SOLUTION is a source file, an executable, or a folder of them.\n"
            "A test case is NAME.in with NAME.ans or NAME.out beside it.\n"
            "A problem package brings its own limits, checker, interactor and scores.\n"
            "The default is the package around the solution or the working folder, or Snake.\n"
            "Verdicts: AC accepted, WA wrong answer, TLE/MLE/OLE time/memory/output limit,\n"
            "RTE run-time error, CE compile error, JE a fault of the judge.\n",
        .examples = {{"my.cpp", "grade on the built-in suite"},
                     {"class/ --tests tests --all", "a folder, on your cases"},
                     {"class/ --html report.html", "a page to browse and share"},
                     {"my.py --tests 3.in --show", "one case, with its output"}},
        .run = run_grade,
    };
}

}  // namespace cli
