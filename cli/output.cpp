#include "cli/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <system_error>

#include "grader/os/files.h"
#include "grader/os/text.h"
#include "grader/report/github.h"
#include "grader/report/terminal.h"
#include "grader/report/wrap.h"

namespace cli {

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

void warn(std::string_view message) {
    complain(fmt::format("snakejudge: warning: {}", message));
}

std::string with_advice(const std::exception& error) {
    std::string message = error.what();
    const auto* failure = dynamic_cast<const std::system_error*>(&error);
    if (failure == nullptr) return message;
    if (failure->code() == std::errc::file_too_large) message += "; see 'ulimit -f'";
    if (failure->code() == std::errc::too_many_files_open) {
        message += "; raise 'ulimit -n', or lower --jobs";
    }
    return message;
}

}  // namespace cli
