// The stress command: from a wrong solution to a small input, a picture and the likely cause.
#include "grader/stress/stress.h"

#include <fmt/core.h>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/reports.h"
#include "cli/solutions.h"
#include "cli/stress_output.h"
#include "cli/stress_repeat.h"
#include "cli/stress_snake.h"
#include "grader/report/progress_line.h"
#include "grader/report/stress_json.h"
#include "grader/report/stress_summary.h"
#include "grader/stress/external.h"
#include "grader/stress/save.h"

namespace cli {
namespace {

constexpr double most_seconds = 7 * 24 * 3600;

void refuse_conflicts(const Arguments& arguments) {
    if (arguments.operands.empty()) throw UsageError("expected a solution to stress");
    if (arguments.has("generator") != arguments.has("reference")) {
        throw UsageError("--generator and --reference go together: give both, or neither");
    }
    if (arguments.has("generator") && arguments.has("html")) {
        throw UsageError("--html replays games of Snake, so it cannot go with --generator");
    }
    if (arguments.has("generator") && arguments.has("from")) {
        throw UsageError("--from shrinks a game of Snake, so it cannot go with --generator");
    }
    if (arguments.text("out") == standard_stream) {
        throw UsageError("--out: expected a folder, found '-'");
    }
}

grader::StressOptions options_from(const Arguments& arguments) {
    grader::StressOptions options{limits_from(arguments),
                                  arguments.integer("count", 1, grader::most_stress_cases),
                                  arguments.decimal("seconds", 0.001, most_seconds)};
    if (arguments.has("from")) options.count = 1;
    return options;
}

grader::StressProblem problem_from(const Arguments& arguments,
                                   const grader::LanguageFile& languages, grader::Crew& crew) {
    if (const auto file = arguments.text("from")) return snake_problem_from(*file);
    if (!arguments.has("generator")) return snake_problem(seed_from(arguments));
    const grader::ProgressLine line(STDERR_FILENO,
                                    [] { return "compiling the generator and the reference"; });
    // Not the solutions' compiler: --sanitize is for them alone.
    grader::Compiler compiler({.languages = languages});
    return grader::external_problem({*arguments.text("generator"), *arguments.text("reference")},
                                    seed_from(arguments), limits_from(arguments), compiler, crew);
}

grader::StressResult stress_showing_progress(grader::Stresser& stresser,
                                             const std::vector<grader::fs::path>& solutions,
                                             std::size_t index) {
    grader::StressProgress progress;
    const grader::ProgressLine line(STDERR_FILENO, [&] {
        return grader::describe_progress(progress, solutions[index].filename().native(), index,
                                         solutions.size());
    });
    return stresser.stress_next(progress);
}

Exit run_stress(const Arguments& arguments) {
    refuse_conflicts(arguments);
    const grader::StressOptions options = options_from(arguments);
    grader::StressReport report{seed_from(arguments), grader::missing_guards()};
    grader::Crew crew(jobs_from(arguments));
    const auto folder = arguments.text("out");
    require_report_files(arguments);
    if (folder) grader::require_test_folder(*folder);

    const grader::LanguageFile languages = languages_from(arguments);
    grader::Compiler compiler({.sanitize = arguments.has("sanitize"), .languages = languages});
    const auto solutions = solutions_from(arguments, compiler, report);

    const grader::StressProblem problem = problem_from(arguments, languages, crew);
    grader::Stresser stresser(solutions, problem, options, compiler, crew);
    StressPrinter printer(!arguments.has("generator"));
    WriteFailures failures;
    for (std::size_t index = 0; index < solutions.size(); ++index) {
        grader::StressResult& result =
            report.submissions.emplace_back(stress_showing_progress(stresser, solutions, index));
        result.repeat = repeat_command(arguments, result);
        if (auto& found = result.counterexample; folder && found) {
            failures.attempt([&] { found->saved_as = grader::save_case(*folder, found->test); });
        }
        if (result.ruling.verdict == grader::Verdict::judge_error) {
            complain("snakejudge: " + result.ruling.message);
        }
        if (!stdout_holds_report(arguments)) failures.attempt([&] { printer.add(result); });
    }

    const std::vector<ReportWriter> writers{
        {json_format, [&](const grader::Sink& sink) { sink(grader::render_json(report)); }},
        {html_format, [&](const grader::Sink& sink) { sink(page_of(report)); }},
    };
    write_reports(
        arguments, writers, [&] { printer.finish(report); }, failures);
    return exit_for_verdicts(report);
}

}  // namespace

Command stress_command() {
    return {
        .name = "stress",
        .operands = "SOLUTION...",
        .summary = "Find a small input on which a solution fails, and the likely cause",
        .flags = joined({
            {seed_flag(),
             {"count", "C", "how many cases to try, the built-in suite's included"},
             {"seconds", "T",
              fmt::format("how long to search (default {:g}, without --count)",
                          grader::default_search_seconds)},
             {"from", "FILE", "shrink this game instead of searching"},
             {"out", "DIR", "save each counterexample there; never overwrites"},
             {"generator", "PROGRAM", "another problem: prints an input, given a seed"},
             {"reference", "PROGRAM", "another problem: prints the right answer"}},
            run_flags(),
            {{"html", "FILE", "write a page that replays each counterexample"}, json_flag()},
        }),
        .notes =
            "A SOLUTION is a source file, an executable, or a folder of them.\n"
            "It tries the built-in suite, then generated games, and shrinks the first\n"
            "failure. With --generator it keeps the shortest failing input that it meets,\n"
            "and --from and --html do not apply.\n",
        .examples = {{"my.py", "why is it wrong?"},
                     {"class/ --out tests", "add what breaks them to a suite"},
                     {"my.cpp --from big.in", "make a failing input small"}},
        .run = run_stress,
    };
}

}  // namespace cli
