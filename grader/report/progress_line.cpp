#include "grader/report/progress_line.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>

#include "grader/os/text.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

// Replaces the line. A failure to draw is no reason to stop the work.
void draw(int fd, std::string_view text) {
    // Some terminals wrap as soon as the last column is filled.
    const std::string line =
        fmt::format("\r{}\x1b[K", cut_to_width(printable(text), terminal_width(fd) - 1));
    [[maybe_unused]] const auto written = ::write(fd, line.data(), line.size());
}

}  // namespace

ProgressLine::ProgressLine(int fd, std::function<std::string()> text) {
    if (!is_smart_terminal(fd)) return;
    painter_ = std::jthread([fd, text = std::move(text)](const std::stop_token& stop) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        do {
            draw(fd, text());
        } while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(100),
                                   [&] { return stop.stop_requested(); }));
        draw(fd, "");
    });
}

std::string describe_progress(const Progress& progress,
                              const std::vector<std::filesystem::path>& solutions,
                              std::size_t case_count) {
    const std::size_t percent = 100 * progress.settled_cases / (solutions.size() * case_count);
    const std::size_t failed = progress.failed_solutions;
    return fmt::format("[{:<20}] {:>3}%  {}/{}{}  {}", std::string(percent / 5, '='), percent,
                       progress.finished_solutions.load(), counted(solutions.size(), "solution"),
                       failed > 0 ? fmt::format(", {} failed", failed) : "",
                       solutions[progress.current_solution].filename().native());
}

}  // namespace grader
