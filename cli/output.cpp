#include "cli/output.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "grader/os/text.h"
#include "grader/report/github.h"
#include "grader/report/terminal.h"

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

StageLog::StageLog(std::string subject)
    : subject_(std::move(subject)),
      line_(
          STDERR_FILENO, [this] { return describe(); }, std::chrono::seconds(30)) {
    progress_.at_end_of_stage = [this] { end_stage(); };
}

std::string StageLog::describe() const {
    const std::size_t done = progress_.settled_cases;
    const std::size_t total = progress_.total;
    const std::string count = total > 0  ? fmt::format(" {}/{}", done, total)
                              : done > 0 ? fmt::format(" {}", done)
                                         : "";
    return fmt::format("{}: {}{}", subject_, progress_.stage.load(), count);
}

void StageLog::end_stage() {
    const double seconds = std::exchange(stage_, {}).seconds();
    const bool is_watched = std::getenv("CI") != nullptr ||
                            std::getenv("GITHUB_ACTIONS") != nullptr || whole_.seconds() > 2;
    const bool has_begun = progress_.stage.load() != std::string_view("reading");
    if (has_begun && is_watched && !grader::is_smart_terminal(STDERR_FILENO) &&
        std::uncaught_exceptions() == 0) {
        complain(fmt::format("{} in {:.1f} s", describe(), seconds));
    }
}

}  // namespace cli
