// The check command: validates inputs, and judges folders of them as test data.
#include "cli/check_audit.h"
#include "cli/check_files.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/output.h"
#include "grader/judge/workers.h"
#include "grader/os/files.h"
#include "grader/report/findings_json.h"
#include "grader/report/findings_summary.h"
#include "reference/read.h"

namespace cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* cannot_fix = "cannot-fix";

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

grader::Fix rewrite(const CheckedFile& file, std::string_view bytes) {
    if (fs::is_other(file.name)) throw std::runtime_error(file.name + ": not a regular file");
    require_writable(file.name);
    grader::write_file(file.name, bytes);
    grader::Fix fix{file.name};
    for (const grader::Finding& finding : file.findings) {
        if (std::count(fix.codes.begin(), fix.codes.end(), finding.code) == 0) {
            fix.codes.push_back(finding.code);
        }
    }
    return fix;
}

void add_file(grader::CheckReport& report, const CheckedFile& file, bool fix) {
    ++report.file_count;
    try {
        if (fix && file.cleaned) {
            report.fixes.push_back(rewrite(file, *file.cleaned));
            return;
        }
    } catch (const std::runtime_error& error) {
        // We go on, so that the report still says which files were changed.
        report.findings.push_back({.code = cannot_fix,
                                   .file = file.name,
                                   .message = error.what(),
                                   .remedy = "Make it writable, or fix a copy."});
    }
    report.findings.insert(report.findings.end(), file.findings.begin(), file.findings.end());
}

grader::CheckReport check_paths(const std::vector<std::string>& paths, bool fix, int jobs) {
    // Everything is read before anything is written, so that a bad path changes no file.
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
    if (folder != paths.end()) add_audit(report, tests, *folder, jobs);
    return report;
}

Exit run_check(const Arguments& arguments) {
    const std::vector<std::string>& paths = arguments.operands;
    const int jobs = jobs_from(arguments);
    const bool fix = arguments.has("fix");
    if (paths.empty()) throw UsageError("expected a file or a folder to check");
    const bool reads_stdin = std::count(paths.begin(), paths.end(), standard_stream) > 0;
    if (fix && reads_stdin) throw UsageError("--fix cannot rewrite standard input; name a file");
    const auto json = arguments.text("json");
    if (json) {
        require_no_test_file(*json, paths);
        require_report_file(*json, json_format);
    }
    if (reads_stdin && isatty(STDIN_FILENO) == 1) {
        complain("Type or paste a game, then press Ctrl-D on an empty line.");
    }

    const grader::CheckReport report = check_paths(paths, fix, jobs);
    // The file comes first, so that it is complete even if stdout is a closed pipe.
    if (json) write_report(*json, grader::render_json(report));
    if (json != standard_stream) {
        std::optional<std::size_t> columns;
        if (grader::is_smart_terminal(STDOUT_FILENO))
            columns = grader::terminal_width(STDOUT_FILENO);
        print(grader::render_summary(report, grader::palette_for(STDOUT_FILENO), columns));
    }
    for (const grader::Finding& finding : report.findings) {
        if (finding.code == cannot_fix) return Exit::could_not_work;
    }
    return report.ok() ? Exit::passed : Exit::finding;
}

}  // namespace

Command check_command() {
    return {
        .name = "check",
        .operands = "PATH...",
        .summary = "Validate input files, and measure the strength of test folders",
        .flags = {{"fix", "", "rewrite faults of form, such as CRLF; never a value"},
                  jobs_flag(),
                  {"json", "FILE", "write the report as JSON; - is standard output"}},
        .notes =
            "A file is validated byte for byte; - is standard input. A folder holds NAME.in\n"
            "files with NAME.ans or NAME.out. It is also checked for wrong answers, duplicate\n"
            "cases, bounds never reached, and wrong solutions that would be accepted.\n",
        .examples = {{"game.in", "is this a valid input?"},
                     {"tests", "how strong are these cases?"},
                     {"tests --fix", "clean line endings and spacing"}},
        .run = run_check,
    };
}

}  // namespace cli
