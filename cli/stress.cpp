// The stress command: from a wrong solution to a small input, a picture and the likely cause.
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <string>

#include "cli/command.h"
#include "cli/flags.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "grader/formats/formats.h"
#include "grader/gen/add_case.h"
#include "grader/judge/validators.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"
#include "grader/report/html.h"
#include "grader/report/json.h"
#include "grader/report/progress_line.h"
#include "grader/report/summary.h"
#include "grader/stress/general_cases.h"
#include "grader/stress/general_source.h"
#include "grader/stress/result.h"
#include "grader/stress/save.h"
#include "grader/stress/stress_solutions.h"

namespace cli {
namespace {

// The shell command that repeats a run of stress on one solution.

// So that it cannot pass for a flag.
std::string unambiguous(const std::string& path) {
    return grader::shell_word(path.starts_with('-') ? "./" + path : path);
}

// Printable, and with every flag that bears on the result. Those that only name reports are left
// out.
std::string repeat_command(const Arguments& arguments, const grader::StressResult& result) {
    std::string command = fmt::format("{} stress {}", grader::shell_word(program_invocation_name),
                                      unambiguous(result.path));
    if (const auto file = arguments.text("from")) {
        command += " --from " + (*file == standard_stream ? *file : unambiguous(*file));
    } else if (result.was_hunted) {
        // Which inputs a hunt tries depends on the times that it measures, so no count repeats it.
        command += fmt::format(" --seed {} --seconds {:g}", seed_from(arguments),
                               2 * std::ceil(result.search_seconds));
    } else {
        command += fmt::format(" --seed {} --count {}", seed_from(arguments),
                               std::max<std::size_t>(result.cases_tried, 1));
    }
    for (const char* flag :
         {"find", "tests", "checker", "generator", "reference", "validator", "time-limit",
          "memory-limit", "output-limit", "sanitize", "languages"}) {
        const auto value = arguments.text(flag);
        if (!value) continue;
        command += fmt::format(" --{}", flag);
        if (!value->empty()) command += ' ' + unambiguous(*value);
    }
    // A group's folder chooses the arguments that new inputs must be valid under.
    if (const auto out = arguments.text("out"); out && grader::contains('/' + *out, "/data/")) {
        command += " --out " + unambiguous(*out);
    }
    return command;
}

constexpr double most_seconds = 7 * 24 * 3600;
constexpr std::size_t widest_prose = 100;

void refuse_conflicts(const Arguments& arguments) {
    if (arguments.operands.empty()) throw UsageError("expected a solution to stress");
    const bool has_inputs = arguments.has("generator") || arguments.has("from");
    if (!arguments.has("tests") &&
        (arguments.has("reference") ? !has_inputs : arguments.has("generator"))) {
        throw UsageError(
            "--generator and --reference go together, unless --tests or --from gives the other "
            "part");
    }
    if (arguments.has("validator") && !arguments.has("tests") && !arguments.has("reference")) {
        throw UsageError("--validator is for another problem; give --tests or --reference too");
    }
    if (arguments.text("out") == standard_stream) {
        throw UsageError("--out: expected a folder, found '-'");
    }
}

// Whether the problem is Snake, with nothing in the package or the flags that changes its rules.
bool is_snake(const Arguments& arguments, const grader::Problem& problem, grader::Pool& pool) {
    if (!arguments.has("reference") && !arguments.has("tests")) return true;
    for (const char* flag : {"reference", "generator", "validator"}) {
        if (arguments.has(flag)) return false;
    }
    return !problem.folder.empty() && problem.groups.empty() && problem.checkers.programs.empty() &&
           builtin::is_own(problem, pool);
}

grader::GeneratorCommand generator_from(const Arguments& arguments) {
    const auto text = arguments.text("generator");
    // A file's name may have spaces.
    if (!text || grader::fs::exists(*text)) return {text.value_or("")};
    const auto words = grader::shell_words(*text).value_or(std::vector<std::string>());
    if (words.empty()) {
        throw UsageError(
            "--generator: expected a program and its arguments, with each quote closed");
    }
    return {words.front(), {words.begin() + 1, words.end()}};
}

grader::CaseSource build_source(const Arguments& arguments, grader::Toolbox& toolbox,
                                const std::vector<grader::fs::path>& solutions) {
    const grader::ProgressLine line(STDERR_FILENO,
                                    [] { return "compiling the problem's programs"; });
    grader::GeneralSettings settings{.seed = seed_from(arguments),
                                     .generator = generator_from(arguments),
                                     .reference = arguments.text("reference").value_or(""),
                                     .accepted = toolbox.problem.accepted(),
                                     .out = arguments.text("out").value_or(""),
                                     .suspects = solutions};
    if (const auto file = arguments.text("from")) {
        settings.from_name = *file;
        settings.from = file == standard_stream
                            ? grader::load({.bytes = grader::read_up_to(
                                                STDIN_FILENO, grader::max_test_file_bytes, *file)})
                            : grader::load({*file});
        for (const char* ending : {".out", ".ans"}) {
            const grader::fs::path answer = grader::fs::path(*file).replace_extension(ending);
            if (grader::is_input_file(*file) && grader::fs::exists(answer)) {
                settings.from_answer = grader::load({answer});
            }
        }
    }
    return general_source(std::make_shared<grader::GeneralCases>(toolbox, settings));
}

grader::Find find_from(const Arguments& arguments) {
    const auto kind = arguments.text("find");
    if (kind && kind != "wrong" && kind != "slow") {
        throw UsageError(fmt::format("--find: expected wrong or slow, found '{}'", *kind));
    }
    return !kind ? grader::Find::any : kind == "slow" ? grader::Find::slow : grader::Find::wrong;
}

void save(grader::StressResult& result, const std::string& folder,
          const grader::LanguageFile& languages, grader::Pool& pool, WriteFailures& failures) {
    auto& found = result.counterexample;
    if (!found) return;
    if (found->test.is_guess && grader::package_holding(grader::fs::path(folder) / "")) {
        found->unfit_to_save = "no validator has checked it, and that folder is in a package";
    }
    if (found->unfit_to_save.empty()) {
        failures.attempt([&] {
            const grader::SavedCase saved = grader::add_case(folder, found->test, languages, pool);
            found->saved_as = saved.input;
            if (!saved.warning.empty()) warn(saved.warning);
        });
    } else {
        warn(fmt::format("the input for {} is not saved, since {}", result.path,
                         found->unfit_to_save));
    }
}

// Prints the last solution's part, as soon as it is known.
void print_newest(const grader::StressReport& report, bool draws) {
    const grader::Palette palette = grader::palette_for(STDOUT_FILENO);
    const std::size_t width = grader::terminal_width(STDOUT_FILENO);
    const auto newest = report.submissions.rbegin();
    const bool set_apart =
        report.submissions.size() > 1 && (newest[0].counterexample || newest[1].counterexample);
    const std::string part =
        render_result(*newest, draws ? builtin::picture_of(*newest, palette, width) : "", palette,
                      std::min(width, widest_prose), grader::columns_of(STDOUT_FILENO));
    print_for_people(set_apart ? '\n' + part : part);
}

// The setter must look into the input, so it is shown, and kept where --out says.
[[noreturn]] void report_reference(const grader::ReferenceFailed& failure,
                                   const std::optional<std::string>& folder) {
    complain(fmt::format("snakejudge: {}\nInput\n{}", failure.what(),
                         grader::start_of(failure.input, grader::excerpt_bytes)));
    if (!folder) throw std::runtime_error("nothing was judged; --out DIR saves that input");
    throw std::runtime_error("nothing was judged; that input is saved as " +
                             grader::save_input(*folder, failure.input).native());
}

void tell_caveats(const grader::StressResult& result, grader::StressReport& report) {
    if (result.outcome.verdict == grader::Verdict::judge_error && !result.counterexample) {
        complain("snakejudge: " + result.outcome.message);
    }
    if (!result.caveat.empty() && !grader::is_among(result.caveat, report.warnings)) {
        report.warnings.push_back(result.caveat);
        warn(result.caveat);
    }
}

// `implied` names the problem if the user has not.
void print_ending(const grader::StressReport& report, const std::string& implied) {
    const grader::Palette palette = grader::palette_for(STDOUT_FILENO);
    if (report.submissions.size() > 1) print_for_people('\n' + render_count(report, palette));
    if (implied.empty()) return;
    const std::string line =
        "The problem is " + grader::printable(implied) + "; --tests names another.";
    print_for_people(palette.paint(grader::Colour::dim, line) + '\n');
}

Exit run_stress(const Arguments& given) {
    const Arguments arguments = with_implied_tests(given);
    refuse_conflicts(arguments);
    const grader::StressBudget budget{arguments.integer("count", 1, grader::most_stress_cases),
                                      arguments.decimal("seconds", 0.001, most_seconds), true,
                                      find_from(arguments)};
    grader::StressReport report{seed_from(arguments), grader::missing_guards()};
    require_report_files(arguments);
    grader::Pool pool(jobs_from(arguments));
    const grader::LanguageFile languages = languages_from(arguments);
    const grader::Problem problem =
        with_validator(load_problem(arguments, languages, pool), arguments);
    refuse_to_replace_inputs(arguments);
    const bool is_built_in = is_snake(arguments, problem, pool);
    const auto folder = arguments.text("out");
    if (folder) grader::require_test_folder(*folder);
    grader::Toolbox toolbox(problem, pool, {arguments.has("sanitize"), languages});
    const auto solutions = solutions_from(arguments, toolbox, report);

    grader::Progress progress;
    std::optional<grader::ProgressLine> line;
    const auto show_progress = [&] {
        line.emplace(STDERR_FILENO, [&] {
            const std::size_t index = progress.current_solution;
            return describe_progress(progress, solutions[index].filename().native(), index,
                                     solutions.size());
        });
    };
    WriteFailures failures;
    const auto take = [&](grader::StressResult result) {
        line.reset();
        result.repeat = repeat_command(arguments, result);
        if (folder) save(result, *folder, languages, pool, failures);
        tell_caveats(result, report);
        report.submissions.push_back(std::move(result));
        if (!stdout_holds_report(arguments)) {
            failures.attempt([&] { print_newest(report, is_built_in); });
        }
        if (report.submissions.size() < solutions.size()) show_progress();
    };
    try {
        const grader::CaseSource source =
            is_built_in ? builtin::case_source(problem, report.seed, arguments.text("from"))
                        : build_source(arguments, toolbox, solutions);
        show_progress();
        stress_solutions(toolbox, solutions, source, budget, progress, take);
    } catch (const grader::ReferenceFailed& failure) {
        line.reset();
        report_reference(failure, folder);
    }

    const std::vector<ReportWriter> writers{
        {json_format, [&](const grader::Sink& sink) { sink(render_json(report)); }},
        {html_format,
         [&](const grader::Sink& sink) {
             sink(is_built_in ? builtin::page_of(report) : render_page(report));
         }},
    };
    const std::string name = is_built_in              ? "Snake"
                             : problem.folder.empty() ? ""
                                                      : grader::last_name_of(problem.folder);
    write_reports(
        arguments, writers, [&] { print_ending(report, given.has("tests") ? "" : name); },
        failures);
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
             {"count", "C", "how many valid inputs to try, the given cases included"},
             {"seconds", "T",
              fmt::format("how long to search (default {:g}, without --count)",
                          grader::default_search_seconds)},
             {"find", "KIND", "look only for wrong or only for slow (default: both)"},
             {"from", "FILE", "shrink this input instead of searching"},
             {"out", "DIR", "save each counterexample there; never overwrites"},
             {"generator", "PROGRAM", "prints an input; may have arguments, such as {seed}"},
             {"reference", "PROGRAM", "prints the right answer"},
             {"validator", "PROGRAM", "accepts valid inputs; a program or a .ctd file"}},
            run_flags(),
            {{"html", "FILE", "write a page that shows each counterexample"}, json_flag()},
        }),
        .notes =
            "A SOLUTION is a source file, an executable, or a folder of them.\n"
            "It tries the given cases, then new inputs, and shrinks the first failure.\n"
            "A package brings all that this takes. Samples or a generator need --reference,\n"
            "and without --validator a failure is only a DIFF. With none of these flags, the\n"
            "problem is the package around the solution or the working folder, or else Snake.\n",
        .examples = {{"my.py", "why is it wrong?"},
                     {"my.cpp --tests hello", "by a package"},
                     {"my.cpp --tests . --reference ok.py", "from samples alone"},
                     {"my.cpp --from big.in", "shrink this input"}},
        .run = run_stress,
    };
}

}  // namespace cli
