#include "cli/output.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <stdexcept>
#include <system_error>

#include "grader/os/files.h"
#include "grader/os/text.h"
#include "grader/report/github.h"
#include "grader/report/terminal.h"
#include "grader/report/wrap.h"

namespace cli {

namespace fs = std::filesystem;

void print(std::string_view text) {
    grader::write_all(STDOUT_FILENO, text, "standard output");
}

void print_for_people(std::string_view text) {
    print(grader::without_workflow_commands(text));
}

void complain(std::string_view message) {
    std::string text;
    for (const std::string_view line : grader::lines_of(message)) {
        text += grader::printable(line) + '\n';
    }
    if (const auto columns = grader::columns_of(STDERR_FILENO)) {
        text = grader::wrap_lines(text, *columns, 2);
    }
    std::fputs(grader::without_workflow_commands(text).c_str(), stderr);
}

void require_writable(const std::string& destination) {
    if (destination == standard_stream) return;
    const std::string failure = destination + ": cannot write";
    std::error_code error;
    const fs::file_status status = fs::status(destination, error);
    if (fs::is_directory(status)) throw std::system_error(EISDIR, std::generic_category(), failure);
    if (fs::exists(status)) grader::checked(access(destination.c_str(), W_OK), failure);
    if (fs::is_other(status)) return;

    // A file is written beside its place and then renamed.
    const fs::path file = fs::weakly_canonical(fs::absolute(destination), error);
    if (error) throw std::system_error(error, failure);
    grader::checked(access((file.parent_path() / ".").c_str(), W_OK), failure);
}

void require_report_file(const std::string& destination, const ReportFormat& format) {
    require_writable(destination);
    std::error_code error;
    if (destination == standard_stream || !fs::is_regular_file(destination, error)) return;
    // A link is written through, so its own name says nothing.
    if (grader::in_lower_case(fs::canonical(destination).extension()) == format.extension) return;
    const std::string start = grader::first_bytes(destination, format.opening.size());
    if (start.empty() || start == format.opening) return;
    throw std::runtime_error(fmt::format(
        "{}: will not overwrite a file that is not a {} report; name another, or remove it",
        destination, format.extension));
}

void write_report(const std::string& destination, std::string_view report) {
    if (destination == standard_stream) {
        print(report);
    } else {
        grader::write_file(destination, report);
    }
}

}  // namespace cli
