// The check command: validates inputs, judges folders of them as test data, and checks packages.
#include <cstdio>
#include <cstdlib>
#include <set>

#include "cli/check_package.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/reports.h"
#include "cli/snake/builtin.h"
#include "grader/check/fix.h"
#include "grader/os/files.h"
#include "grader/problem/case_files.h"
#include "grader/report/findings_json.h"
#include "grader/report/findings_junit.h"
#include "grader/report/findings_summary.h"
#include "grader/report/github.h"
#include "grader/run/runner.h"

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

grader::CheckReport check_paths(const std::vector<std::string>& paths, bool fix, int jobs,
                                const grader::LanguageFile& languages) {
    // Packages are read first, so that a bad path changes no file.
    std::vector<grader::PackageReading> packages;
    std::vector<std::string> others;
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        if (path.empty() || path == standard_stream || !grader::is_meant_as_package(path)) {
            others.push_back(path);
        } else if (seen.insert(fs::canonical(path)).second) {
            packages.push_back(grader::read_package(path));
        }
    }
    grader::Pool pool(jobs);
    grader::CheckReport report = builtin::check_files(others, fix, pool);
    if (packages.empty()) return report;
    for (const std::string& guard : grader::missing_guards()) warn(guard);
    for (grader::PackageReading& reading : packages) {
        if (fix) {
            append(report, builtin::fix_package(reading.package, pool));
            reading = grader::read_package(reading.package.folder);
        }
        append(report, check_package(reading, {languages}, pool));
    }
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

Exit run_check(const Arguments& arguments) {
    const std::vector<std::string>& paths = arguments.operands;
    const int jobs = jobs_from(arguments);
    const bool fix = arguments.has("fix");
    if (paths.empty()) throw UsageError("expected a file or a folder to check");
    const bool reads_stdin = std::count(paths.begin(), paths.end(), standard_stream) > 0;
    if (fix && reads_stdin) throw UsageError("--fix cannot rewrite standard input; name a file");
    for (const char* flag : {"json", "junit"}) {
        if (const auto file = arguments.text(flag)) require_no_test_file(*file, paths);
    }
    require_report_files(arguments);

    const grader::CheckReport report = check_paths(paths, fix, jobs, languages_from(arguments));
    const std::vector<ReportWriter> writers{
        {json_format, [&](const grader::Sink& sink) { sink(grader::render_json(report)); }},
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
        .operands = "PATH...",
        .summary = "Validate input files, folders of tests and problem packages",
        .flags = {{"fix", "", "rewrite faults of form, such as CRLF; never a value"},
                  languages_flag(),
                  jobs_flag(),
                  json_flag(),
                  {"junit", "FILE", "write the report as JUnit XML; - is standard output"}},
        .notes =
            "A file is validated byte for byte; - is standard input. A folder holds NAME.in\n"
            "files with NAME.ans or NAME.out. It is also checked for wrong answers, duplicate\n"
            "cases, bounds never reached, and wrong solutions that would be accepted.\n"
            "A folder with a problem.yaml is a package, for any pass-fail problem: its files\n"
            "and time limit are checked, and its validators and submissions are run.\n",
        .examples = {{"game.in", "is this a valid input?"},
                     {"tests", "how strong are these cases?"},
                     {"tests --fix", "clean line endings and spacing"},
                     {"data/snake", "is this package sound?"}},
        .run = run_check,
    };
}

}  // namespace cli
