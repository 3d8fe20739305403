#include "grader/report/terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace grader {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// Zeros unless it is a terminal that knows its size.
winsize window_of(int fd) {
    winsize size{};
    return ioctl(fd, TIOCGWINSZ, &size) == 0 ? size : winsize{};
}

}  // namespace

bool is_smart_terminal(int fd) {
    return isatty(fd) == 1 && variable("TERM") != "dumb";
}

std::size_t terminal_width(int fd) {
    const std::size_t columns = window_of(fd).ws_col;
    return columns > 0 ? columns : 80;
}

std::optional<std::size_t> terminal_height(int fd) {
    const std::size_t rows = window_of(fd).ws_row;
    return rows > 0 ? std::optional(rows) : std::nullopt;
}

std::optional<std::size_t> columns_of(int fd) {
    if (!is_smart_terminal(fd)) return std::nullopt;
    return terminal_width(fd);
}

std::string Palette::paint(Colour colour, std::string_view text) const {
    if (!enabled) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

Palette palette_for(int fd) {
    return {is_smart_terminal(fd) && variable("NO_COLOR").empty()};
}

}  // namespace grader
