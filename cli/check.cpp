// The check command: validates inputs, judges folders of them as test data, and checks packages.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <set>

#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/snake/builtin.h"
#include "grader/check/check_report.h"
#include "grader/formats/formats.h"
#include "grader/os/files.h"
#include "grader/os/text.h"
#include "grader/problem/case_files.h"
#include "grader/problem/finding_kinds.h"
#include "grader/report/github.h"
#include "grader/report/html.h"
#include "grader/report/json.h"
#include "grader/report/junit.h"
#include "grader/report/summary.h"
#include "grader/run/runner.h"
#include "grader/stress/case_source.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

// `check --json a.in b.in` is an easy slip, and would destroy a.in.
void require_no_test_file(const std::string& report, const std::vector<std::string>& paths) {
    if (report == standard_stream) return;
    std::error_code error;
    const bool checked = std::any_of(paths.begin(), paths.end(), [&](const std::string& path) {
        return fs::is_regular_file(path, error) && fs::equivalent(path, report, error);
    });
    const bool holds_game = fs::is_regular_file(report, error) && builtin::is_input(report);
    if (checked || holds_game || grader::is_input_file(report) || grader::is_answer_file(report)) {
        throw UsageError(report + ": looks like a test file, which the report would overwrite");
    }
}

// What the operands stand for.
struct Targets {
    // Each with the submissions that were named, if not all of it is meant.
    std::vector<std::pair<grader::ContestProblem, std::vector<fs::path>>> packages;
    // Files and folders, by the package whose validators are to check them.
    std::map<fs::path, std::vector<std::string>> parts;
    std::vector<std::string> loose;
};

Targets targets_of(const std::vector<std::string>& paths, const grader::CheckSettings& settings,
                   grader::Pool& pool) {
    Targets targets;
    std::map<fs::path, std::size_t> seen;
    std::map<fs::path, bool> leaves_to_snake;
    const auto add_package = [&](const grader::ContestProblem& package, const fs::path& only = "") {
        const auto [place, is_new] = seen.emplace(fs::weakly_canonical(package.path), seen.size());
        if (is_new) targets.packages.push_back({package, {}});
        std::vector<fs::path>& named = targets.packages[place->second].second;
        if (only.empty()) named.clear();
        if (!only.empty() && (is_new || !named.empty())) named.push_back(only);
    };
    for (const std::string& path : paths) {
        const bool exists = path != standard_stream && fs::exists(path);
        if (exists && grader::is_package(path)) {
            add_package({path});
            continue;
        }
        if (const auto contest = grader::contest_in(path); exists && !contest.empty()) {
            std::ranges::for_each(contest, add_package);
            continue;
        }
        const auto holder =
            exists && settings.validator.empty() ? grader::package_holding(path) : std::nullopt;
        if (holder && !leaves_to_snake.contains(*holder)) {
            const grader::Problem package = grader::read_package(*holder, false).problem;
            // A stray problem.yaml far above some games does not make them another problem's.
            leaves_to_snake[*holder] = (package.cases.empty() && package.validators.empty()) ||
                                       builtin::is_own(package, pool);
        }
        if (!holder || leaves_to_snake[*holder]) {
            targets.loose.push_back(path);
        } else if (const fs::path top = *fs::relative(path, *holder).begin();
                   top == "submissions" || top == "solutions" ||
                   top.native().starts_with("problem.")) {
            const bool is_of_all = top.native().starts_with("problem.") ||
                                   fs::path(path).filename() == "submissions.yaml";
            add_package({*holder}, is_of_all ? "" : path);
        } else {
            targets.parts[*holder].push_back(path);
        }
    }
    return targets;
}

grader::CheckReport check_whole(const fs::path& path, bool fix,
                                const grader::CheckSettings& settings, grader::Pool& pool) {
    grader::Reading reading = grader::read_package(path);
    grader::CheckReport report;
    if (fix && !reading.problem.unpacked) {
        report = builtin::fix_package(reading.problem, pool);
        reading = grader::read_package(path);
    }
    append(report, check_package(reading, settings, pool));
    if (reading.problem.unpacked) move_files(report, reading.problem.folder, path);
    return report;
}

grader::CheckReport check_paths(const std::vector<std::string>& paths, bool fix, int jobs,
                                const grader::CheckSettings& settings) {
    grader::Pool pool(jobs);
    Targets targets = targets_of(paths, settings, pool);
    grader::CheckReport report;
    if (settings.validator.empty()) {
        report = builtin::check_files(targets.loose, fix, pool);
        if (targets.packages.empty() && targets.parts.empty()) return report;
    } else if (!targets.loose.empty()) {
        const grader::Problem problem{.validators = {settings.validator},
                                      .validators_may_exit_0 = true};
        grader::Toolbox toolbox(problem, pool, {.languages = settings.languages});
        report = check_loose_inputs(targets.loose, toolbox);
    }
    for (const std::string& guard : grader::missing_guards()) warn(guard);
    for (const auto& [folder, parts] : targets.parts) {
        const grader::Problem problem =
            as_its_judge_takes(grader::read_package(folder, false).problem);
        grader::Toolbox toolbox(problem, pool, {.languages = settings.languages});
        if (fix) warn(folder.native() + ": --fix changes only Snake's test data");
        append(report, check_loose_inputs(parts, toolbox));
    }
    // All at once, so that no core waits at the end of a stage or of a package.
    std::vector<grader::CheckReport> reports(targets.packages.size());
    pool.for_each(reports.size(), [&](std::size_t i, grader::Job&) {
        const fs::path& path = targets.packages[i].first.path;
        grader::CheckSettings own = settings;
        own.only = targets.packages[i].second;
        own.is_one_of_many = reports.size() > 1;
        try {
            reports[i] = check_whole(path, fix, own, pool);
        } catch (const std::runtime_error& error) {
            if (reports.size() == 1) throw;
            const std::string cause = grader::replaced(error.what(), path.native() + ": ", "");
            reports[i] = {
                .findings = {grader::make_finding(grader::unread_package_code, {path}, cause)},
                .packages = {{path, grader::unread_format}}};
        }
        reports[i].packages.back().label = targets.packages[i].first.label;
    });
    for (const grader::CheckReport& own : reports) append(report, own);
    return report;
}

void print_summary(const grader::CheckReport& report) {
    print_for_people(grader::render_summary(report, grader::palette_for(STDOUT_FILENO),
                                            grader::columns_of(STDOUT_FILENO)));
}

// GitHub reads both streams.
void annotate(const grader::CheckReport& report, bool to_stderr) {
    const char* in_actions = std::getenv("GITHUB_ACTIONS");
    if (in_actions == nullptr || std::string_view(in_actions) != "true") return;
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    const std::string text =
        grader::render_annotations(report.findings, workspace != nullptr ? workspace : "");
    if (to_stderr) {
        std::fputs(text.c_str(), stderr);
    } else {
        print(text);
    }
}

Exit exit_for(const grader::CheckReport& report) {
    bool has_fault = false;
    for (const grader::Finding& finding : report.findings) {
        if (finding.code == grader::cannot_fix_code) return Exit::could_not_work;
        has_fault |= finding.severity == grader::Severity::error && !finding.is_unchecked();
    }
    if (has_fault) return Exit::finding;
    return report.ok() ? Exit::passed : Exit::could_not_work;
}

std::vector<std::string> ignored_codes(const Arguments& arguments) {
    std::vector<std::string> known = builtin::finding_codes();
    for (const grader::FindingKind& kind : grader::finding_kinds) known.emplace_back(kind.code);
    std::vector<std::string> codes = grader::pieces_of(arguments.text("ignore").value_or(""), ", ");
    for (const std::string& code : codes) {
        if (grader::is_among(code, known)) continue;
        throw UsageError(fmt::format("--ignore: no finding has the code '{}'{}", code,
                                     did_you_mean(code, known)));
    }
    return codes;
}

Exit run_check(const Arguments& arguments) {
    std::vector<std::string> paths = arguments.operands;
    if (const auto package = paths.empty() ? implied_package() : std::nullopt) paths = {*package};
    const int jobs = jobs_from(arguments);
    const bool fix = arguments.has("fix");
    if (paths.empty()) throw UsageError("expected a file or a folder to check");
    const bool reads_stdin = std::count(paths.begin(), paths.end(), standard_stream) > 0;
    if (fix && reads_stdin) throw UsageError("--fix cannot rewrite standard input; name a file");
    for (const ReportFormat& format : report_formats) {
        if (const auto file = arguments.text(format.flag)) require_no_test_file(*file, paths);
    }
    require_report_files(arguments);

    if (fix && arguments.has("validator")) {
        throw UsageError("--fix knows only the form of Snake, so it cannot go with --validator");
    }
    const grader::CheckSettings settings{
        .languages = languages_from(arguments),
        .quick = arguments.has("quick"),
        .ignored = ignored_codes(arguments),
        .validator = arguments.text("validator").value_or(""),
        .store = arguments.text("store").value_or(""),
        .search_count = static_cast<std::size_t>(
            arguments.integer("search", 1, grader::most_stress_cases).value_or(0)),
        .seed = seed_from(arguments),
        .time_limit = arguments.decimal("time-limit", 0.001, 3600)};
    grader::CheckReport report = check_paths(paths, fix, jobs, settings);
    weigh_findings(report, settings.ignored, arguments.has("strict"));
    const std::vector<ReportWriter> writers{
        {json_format, [&](const grader::Sink& sink) { sink(grader::render_json(report)); }},
        {html_format, [&](const grader::Sink& sink) { sink(grader::render_page(report)); }},
        {junit_format, [&](const grader::Sink& sink) { sink(grader::render_junit(report)); }},
    };
    write_reports(arguments, writers, [&] { print_summary(report); });
    annotate(report, stdout_holds_report(arguments));
    return exit_for(report);
}

}  // namespace

Command check_command() {
    return {
        .name = "check",
        .operands = "[PATH...]",
        .summary = "Validate input files, folders of tests and problem packages",
        .flags = {{"validator", "PROGRAM", "check inputs with this program or .ctd file"},
                  {"fix", "", "rewrite faults of form in Snake's data, such as CRLF"},
                  {"strict", "", "fail if anything was not checked"},
                  {"ignore", "CODE", "count these findings, and let them decide nothing", 0, true},
                  {"quick", "", "stop each submission at its first failing case"},
                  {"store", "DIR", "keep results here, and run only what has changed"},
                  {"search", "COUNT", "try this many new inputs, and probe the bounds"},
                  {"time-limit", "SECONDS", "try this limit in place of the package's"},
                  {"html", "FILE", "write a page to send to a colleague"},
                  seed_flag(),
                  languages_flag(),
                  jobs_flag(),
                  json_flag(),
                  {"junit", "FILE", "write the report as JUnit XML; - is standard output"}},
        .notes =
            "A PATH is a contest, a package or its zip, or a submission or case within one.\n"
            "Other files are taken for Snake's, unless --validator is given.\n",
        .examples = {{"game.in", "is this a valid input?"},
                     {"tests", "how strong are these cases?"},
                     {". --html review.html", "a whole contest, with a page"},
                     {"data/snake", "is this package sound?"}},
        .run = run_check,
    };
}

}  // namespace cli
