#include "cli/output.h"

#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "grader/os/files.h"
#include "grader/os/text.h"

namespace cli {

namespace fs = std::filesystem;

void print(std::string_view text) {
    grader::write_all(STDOUT_FILENO, text, "standard output");
}

void complain(std::string_view message) {
    std::string text;
    for (const std::string_view line : grader::lines_of(message)) {
        text += grader::printable(line) + '\n';
    }
    std::fputs(text.c_str(), stderr);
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

void write_report(const std::string& destination, std::string_view report) {
    if (destination == standard_stream) {
        print(report);
    } else {
        grader::write_file(destination, report);
    }
}

}  // namespace cli
