// The check command: validates inputs, judges folders of them as test data, and checks packages.
#include <cstdio>
#include <cstdlib>
#include <set>

#include "cli/check_audit.h"
#include "cli/check_files.h"
#include "cli/check_fix.h"
#include "cli/check_package.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "grader/judge/workers.h"
#include "grader/os/files.h"
#include "grader/report/findings_json.h"
#include "grader/report/findings_junit.h"
#include "grader/report/findings_summary.h"
#include "grader/report/github.h"
#include "grader/run/runner.h"
#include "reference/read.h"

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
    const bool holds_game = fs::is_regular_file(report, error) &&
                            snake::read_game(grader::read_up_to(grader::open_to_read(report).get(),
                                                                snake::max_input_bytes, report))
                                .game;
    if (checked || holds_game || is_input_file(report) || is_answer_file(report)) {
        throw UsageError(report + ": looks like a test file, which the report would overwrite");
    }
}

// Files, and folders that are not packages. All are read before any is written.
grader::CheckReport check_snake_files(const std::vector<std::string>& paths, bool fix, int jobs) {
    const std::vector<CaseFiles> files = list_cases(paths);
    std::vector<CheckedCase> cases(files.size());
    // A named file may be a terminal or a pipe, and Ctrl-C must be able to break off that read.
    const bool any_named = std::any_of(files.begin(), files.end(),
                                       [](const CaseFiles& each) { return !each.in_folder; });
    grader::for_each_index(files.size(), any_named ? 1 : jobs,
                           [&](std::size_t i) { cases[i] = check_case(files[i]); });

    grader::CheckReport report;
    std::vector<generator::SolvedGame> tests;
    for (CheckedCase& each : cases) {
        report.findings.insert(report.findings.end(), each.unpaired.begin(), each.unpaired.end());
        for (const CheckedFile& file : each.files) add_file(report, file, fix);
        if (each.test) tests.push_back(std::move(*each.test));
    }
    // All the folders make one set, as sample/ and secret/ do.
    const auto folder = std::find_if(paths.begin(), paths.end(), [](const std::string& path) {
        return path != standard_stream && fs::is_directory(path);
    });
    if (folder != paths.end()) report.strength = audit(report.findings, tests, *folder, jobs);
    return report;
}

// One that has lost its problem.yaml is still no folder of Snake tests.
bool is_meant_as_package(const std::string& path) {
    const auto has = [&](const char* name) {
        std::error_code error;
        return fs::is_directory(fs::path(path) / name, error);
    };
    if (path == standard_stream || path.empty()) return false;
    return grader::is_package(path) ||
           (has("data") && (has("input_validators") || has("problem_statement")));
}

grader::CheckReport check_paths(const std::vector<std::string>& paths, bool fix, int jobs,
                                const grader::LanguageFile& languages) {
    // Packages are read first, so that a bad path changes no file.
    std::vector<grader::PackageReading> packages;
    std::vector<std::string> others;
    std::set<fs::path> seen;
    for (const std::string& path : paths) {
        if (!is_meant_as_package(path)) {
            others.push_back(path);
        } else if (seen.insert(fs::canonical(path)).second) {
            packages.push_back(grader::read_package(path));
        }
    }
    grader::CheckReport report = check_snake_files(others, fix, jobs);
    if (packages.empty()) return report;
    for (const std::string& guard : grader::missing_guards()) {
        complain("snakejudge: warning: " + guard);
    }
    for (grader::PackageReading& package : packages) {
        append(report, check_package(std::move(package), fix, jobs, languages));
    }
    return report;
}

void print_summary(const grader::CheckReport& report) {
    print_for_people(grader::render_summary(report, grader::palette_for(STDOUT_FILENO),
                                            grader::columns_of(STDOUT_FILENO)));
}

// GitHub reads both streams.
void annotate(const grader::CheckReport& report, bool stdout_holds_report) {
    const char* in_actions = std::getenv("GITHUB_ACTIONS");
    if (in_actions == nullptr || std::string_view(in_actions) != "true") return;
    const char* workspace = std::getenv("GITHUB_WORKSPACE");
    const std::string text =
        grader::render_annotations(report.findings, workspace != nullptr ? workspace : "");
    if (stdout_holds_report) {
        std::fputs(text.c_str(), stderr);
    } else {
        print(text);
    }
}

Exit exit_for(const grader::CheckReport& report) {
    bool has_fault = false;
    for (const grader::Finding& finding : report.findings) {
        if (finding.code == cannot_fix_code) return Exit::could_not_work;
        has_fault |= finding.severity == grader::Severity::error && !finding.is_unchecked();
    }
    if (has_fault) return Exit::finding;
    return report.ok() ? Exit::passed : Exit::could_not_work;
}

// Where the flag's report goes. Throws now if it could not, or must not, be written there.
std::optional<std::string> report_from(const Arguments& arguments, const char* flag,
                                       const ReportFormat& format) {
    auto destination = arguments.text(flag);
    if (destination) {
        require_no_test_file(*destination, arguments.operands);
        require_report_file(*destination, format);
    }
    return destination;
}

bool is_same_place(const std::string& a, const std::string& b) {
    if (a == standard_stream || b == standard_stream) return a == b;
    return fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b));
}

Exit run_check(const Arguments& arguments) {
    const std::vector<std::string>& paths = arguments.operands;
    const int jobs = jobs_from(arguments);
    const bool fix = arguments.has("fix");
    if (paths.empty()) throw UsageError("expected a file or a folder to check");
    const bool reads_stdin = std::count(paths.begin(), paths.end(), standard_stream) > 0;
    if (fix && reads_stdin) throw UsageError("--fix cannot rewrite standard input; name a file");
    const auto json = report_from(arguments, "json", json_format);
    const auto junit = report_from(arguments, "junit", junit_format);
    if (json && junit && is_same_place(*json, *junit)) {
        throw UsageError("--json and --junit cannot write to the same place");
    }
    if (reads_stdin && isatty(STDIN_FILENO) == 1) {
        complain("Type or paste a game, then press Ctrl-D on an empty line.");
    }

    const grader::CheckReport report = check_paths(paths, fix, jobs, languages_from(arguments));
    // Files come first, so that they are complete even if stdout is a closed pipe.
    for (const bool to_stdout : {false, true}) {
        const auto is_due = [&](const auto& place) {
            return place && (place == standard_stream) == to_stdout;
        };
        if (is_due(json)) write_report(*json, grader::render_json(report));
        if (is_due(junit)) write_report(*junit, grader::render_junit(report));
    }
    const bool stdout_holds_report = json == standard_stream || junit == standard_stream;
    if (!stdout_holds_report) print_summary(report);
    annotate(report, stdout_holds_report);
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
                  {"json", "FILE", "write the report as JSON; - is standard output"},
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
