// The stress command: from a wrong solution to a small input, a picture and the likely cause.
#include "grader/stress/stress.h"

#include <fmt/core.h>

#include <exception>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/stress_repeat.h"
#include "cli/stress_snake.h"
#include "grader/judge/solutions.h"
#include "grader/report/progress_line.h"
#include "grader/report/stress_json.h"
#include "grader/report/stress_summary.h"
#include "grader/stress/external.h"
#include "grader/stress/save.h"

namespace cli {
namespace {

constexpr double most_seconds = 7 * 24 * 3600;
constexpr std::size_t widest_prose = 100;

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
    const auto json = arguments.text("json");
    const auto html = arguments.text("html");
    const auto place = [](const std::string& file) {
        return grader::fs::absolute(file).lexically_normal();
    };
    if (json && html && place(*json) == place(*html)) {
        throw UsageError(fmt::format("--json and --html cannot both write to '{}'", *json));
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

// Prints each solution's part as soon as it is known, unless stdout is taken by a report.
class Printer {
public:
    explicit Printer(const Arguments& arguments)
        : silent_(arguments.text("json") == standard_stream ||
                  arguments.text("html") == standard_stream),
          draws_(!arguments.has("generator")) {}

    void add(const grader::StressResult& result) {
        if (silent_) return;
        const std::string picture =
            draws_ ? picture_of(result, {palette_.enabled, static_cast<int>(width_)}) : "";
        const bool is_long = result.counterexample.has_value();
        const bool set_apart = parts_++ > 0 && (is_long || last_was_long_);
        last_was_long_ = is_long;
        show((set_apart ? "\n" : "") + grader::render_result(result, picture, palette_,
                                                             std::min(width_, widest_prose),
                                                             grader::columns_of(STDOUT_FILENO)));
    }

    // Throws if anything could not be printed. That waits until now so that report files are
    // complete even if stdout is a closed pipe.
    void finish(const grader::StressReport& report) {
        if (parts_ > 1) show('\n' + grader::render_count(report, palette_));
        if (failure_) std::rethrow_exception(failure_);
    }

private:
    void show(std::string_view text) {
        try {
            print_for_people(text);
        } catch (const std::system_error&) {
            failure_ = std::current_exception();
        }
    }

    bool silent_;
    bool draws_;
    grader::Palette palette_ = grader::palette_for(STDOUT_FILENO);
    std::size_t width_ = grader::terminal_width(STDOUT_FILENO);
    int parts_ = 0;
    bool last_was_long_ = false;
    std::exception_ptr failure_;
};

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
    const auto json = arguments.text("json");
    const auto html = arguments.text("html");
    const auto folder = arguments.text("out");
    if (json) require_report_file(*json, json_format);
    if (html) require_report_file(*html, html_format);
    if (folder) grader::require_test_folder(*folder);

    const grader::LanguageFile languages = languages_from(arguments);
    grader::Compiler compiler({.sanitize = arguments.has("sanitize"), .languages = languages});
    const auto solutions =
        grader::find_solutions({arguments.operands.begin(), arguments.operands.end()}, compiler);
    report.warnings.insert(report.warnings.end(), solutions.warnings.begin(),
                           solutions.warnings.end());
    report.passed_over = solutions.passed_over;
    for (const std::string& warning : report.warnings) complain("snakejudge: warning: " + warning);

    const grader::StressProblem problem = problem_from(arguments, languages, crew);
    grader::Stresser stresser(solutions.files, problem, options, compiler, crew);
    Printer printer(arguments);
    for (std::size_t index = 0; index < solutions.files.size(); ++index) {
        grader::StressResult& result = report.submissions.emplace_back(
            stress_showing_progress(stresser, solutions.files, index));
        result.repeat = repeat_command(arguments, result);
        if (folder && result.counterexample) {
            result.counterexample->saved_as =
                grader::save_case(*folder, result.counterexample->test);
        }
        if (result.ruling.verdict == grader::Verdict::judge_error) {
            complain("snakejudge: " + result.ruling.message);
        }
        printer.add(result);
    }

    if (json) write_report(*json, grader::render_json(report));
    if (html) write_report(*html, page_of(report));
    printer.finish(report);
    if (report.count(grader::Verdict::judge_error) > 0) return Exit::could_not_work;
    return report.ok() ? Exit::passed : Exit::finding;
}

}  // namespace

Command stress_command() {
    return {
        .name = "stress",
        .operands = "SOLUTION...",
        .summary = "Find a small input on which a solution fails, and the likely cause",
        .flags = {seed_flag(),
                  {"count", "C", "how many cases to try, the built-in suite's included"},
                  {"seconds", "T",
                   fmt::format("how long to search (default {:g}, without --count)",
                               grader::default_search_seconds)},
                  {"from", "FILE", "shrink this game instead of searching"},
                  {"out", "DIR", "save each counterexample there; never overwrites"},
                  {"generator", "PROGRAM", "another problem: prints an input, given a seed"},
                  {"reference", "PROGRAM", "another problem: prints the right answer"},
                  time_limit_flag(),
                  memory_limit_flag(),
                  output_limit_flag(),
                  sanitize_flag(),
                  languages_flag(),
                  jobs_flag(),
                  {"html", "FILE", "write a page that replays each counterexample"},
                  {"json", "FILE", "write the report as JSON; - is standard output"}},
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
