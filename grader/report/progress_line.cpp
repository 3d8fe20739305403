#include "grader/report/progress_line.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <condition_variable>
#include <csignal>
#include <mutex>

#include "grader/os/text.h"
#include "grader/report/terminal.h"

namespace grader {
namespace {

using Clock = std::chrono::steady_clock;

// A failure to write is no reason to stop the work.
void put(int fd, std::string_view text) {
    [[maybe_unused]] const auto written = ::write(fd, text.data(), text.size());
}

// Replaces the line.
void draw(int fd, std::string_view text) {
    // Some terminals wrap as soon as the last column is filled.
    put(fd, fmt::format("\r{}\x1b[K", cut_to_width(printable(text), terminal_width(fd) - 1)));
}

void repeat_until(const std::stop_token& stop, const std::function<void()>& tick) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any sleeper;
    do {
        tick();
    } while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(100),
                               [&] { return stop.stop_requested(); }));
}

void log_until(const std::stop_token& stop, int fd, const std::function<std::string()>& text,
               std::chrono::milliseconds interval) {
    // The log's reader may leave before the work is done.
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, nullptr);

    Clock::time_point due = Clock::now() + interval;
    repeat_until(stop, [&] {
        // Asked each time, since it may be measuring the pace.
        const std::string line = text();
        if (Clock::now() < due) return;
        put(fd, printable(line) + '\n');
        due = Clock::now() + interval;
    });
}

// No more exact than the estimate is, so that it does not flicker.
std::string roughly(double seconds) {
    const auto whole = std::lround(std::ceil(seconds));
    if (whole <= 20) return fmt::format("{} s", whole);
    if (whole <= 90) return fmt::format("{} s", (whole + 2) / 5 * 5);
    const auto minutes = (whole + 30) / 60;
    if (minutes < 60) return fmt::format("{} min", minutes);
    return fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

}  // namespace

std::size_t TimeLeft::done_at(double time) const {
    const auto later = std::partition_point(samples_.begin(), samples_.end(),
                                            [&](const Sample& each) { return each.time <= time; });
    return std::prev(later)->done;
}

std::optional<double> TimeLeft::update(double elapsed, std::size_t done, std::size_t total) {
    constexpr double settling_seconds = 3;
    if (done > samples_.back().done) samples_.push_back({elapsed, done});
    if (elapsed < settling_seconds || done >= total) return std::nullopt;

    const double third = elapsed / 3;
    const std::size_t first = done_at(third);
    const std::size_t second = done_at(2 * third);
    std::array amounts{first, second - first, done_at(elapsed) - second};
    std::sort(amounts.begin(), amounts.end());
    if (amounts[1] == 0) return std::nullopt;
    return third * static_cast<double>(total - done) / static_cast<double>(amounts[1]);
}

ProgressLine::ProgressLine(int fd, std::function<std::string()> text,
                           std::optional<std::chrono::milliseconds> plain_interval) {
    if (is_smart_terminal(fd)) {
        painter_ = std::jthread([fd, text = std::move(text)](const std::stop_token& stop) {
            // There is one line, so of several that are alive at once the others wait for it.
            static std::mutex line;
            std::unique_lock has_line(line, std::defer_lock);
            repeat_until(stop, [&] {
                if (has_line || has_line.try_lock()) draw(fd, text());
            });
            if (has_line) draw(fd, "");
        });
    } else if (plain_interval) {
        painter_ = std::jthread(log_until, fd, std::move(text), *plain_interval);
    }
}

std::string describe_progress(const Progress& progress,
                              const std::vector<std::filesystem::path>& solutions,
                              std::size_t case_count, std::optional<double> seconds_left) {
    const std::size_t percent = 100 * progress.settled_cases / (solutions.size() * case_count);
    const std::size_t failed = progress.failed_solutions;
    return fmt::format("[{:<20}] {:>3}%  {}/{}{}{}  {}", std::string(percent / 5, '='), percent,
                       progress.finished_solutions.load(), counted(solutions.size(), "solution"),
                       failed > 0 ? fmt::format(", {} failed", failed) : "",
                       seconds_left ? fmt::format(", {} left", roughly(*seconds_left)) : "",
                       solutions[progress.current_solution].filename().native());
}

ProgressLine show_progress(int fd, const Progress& progress,
                           const std::vector<std::filesystem::path>& solutions,
                           std::size_t case_count) {
    auto text = [&progress, &solutions, case_count, start = Clock::now(),
                 left = TimeLeft()]() mutable {
        const std::chrono::duration<double> elapsed = Clock::now() - start;
        const auto seconds =
            left.update(elapsed.count(), progress.settled_cases, solutions.size() * case_count);
        return describe_progress(progress, solutions, case_count, seconds);
    };
    return {fd, std::move(text), std::chrono::seconds(10)};
}

}  // namespace grader
