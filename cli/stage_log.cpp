#include "cli/stage_log.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <exception>
#include <utility>

#include "cli/output.h"
#include "grader/report/terminal.h"

namespace cli {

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
