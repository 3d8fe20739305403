#include "grader/report/terminal.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>

namespace grader {
namespace {

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace

bool is_smart_terminal(int fd) {
    return isatty(fd) == 1 && variable("TERM") != "dumb";
}

std::size_t terminal_width(int fd) {
    winsize size{};
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::optional<std::size_t> terminal_height(int fd) {
    winsize size{};
    if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) return std::nullopt;
    return size.ws_row;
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
