#include "grader/report/terminal.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace grader {
namespace {

// Only runs of Korean letters are composed, since all of NFC would change other names too.
std::string with_whole_syllables(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && first_character(text.substr(length)).code >> 8 == 0x11) {
            length += 3;
        }
        if (length == 0) {
            result += text[length++];
        } else {
            const std::string letters(text.substr(0, length));
            const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> whole(
                utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(letters.c_str())),
                std::free);
            result += reinterpret_cast<const char*>(whole.get());
        }
        text.remove_prefix(length);
    }
    return result;
}

std::string_view variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

// Zeros unless it is a terminal that knows its size.
winsize window_of(int fd) {
    winsize size{};
    return ioctl(fd, TIOCGWINSZ, &size) == 0 ? size : winsize{};
}

std::string wrap(std::string_view line, std::size_t columns, std::size_t indent) {
    // A command that is offered must stay on one line to be pasted.
    if (contains(line, ": snakejudge ")) return std::string(line) + '\n';
    std::string text;
    std::size_t used = 0;
    while (!line.empty()) {
        // With the spaces before it.
        std::string_view word = line.substr(0, line.find(' ', line.find_first_not_of(' ')));
        line.remove_prefix(word.size());
        if (used > 0 && used + visible_width(word) > columns) {
            text += '\n' + std::string(indent, ' ');
            used = indent;
            word.remove_prefix(std::min(word.find_first_not_of(' '), word.size()));
        }
        text += word;
        used += visible_width(word);
    }
    return text + '\n';
}

}  // namespace

std::string shown_line(std::string_view bytes) {
    std::string text = printable(bytes);
    // The first byte of every such letter.
    if (text.find('\xe1') == std::string::npos) return text;
    return with_whole_syllables(text);
}

std::string shown_text(std::string_view bytes) {
    std::string text;
    for (;;) {
        const std::size_t end = bytes.find_first_of("\n\t");
        text += shown_line(bytes.substr(0, end));
        if (end == std::string_view::npos) return text;
        text += bytes[end];
        bytes.remove_prefix(end + 1);
    }
}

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

std::size_t visible_width(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t code = text.find('\x1b'); code != std::string_view::npos;
         code = text.find('\x1b')) {
        width += width_of(text.substr(0, code));
        text.remove_prefix(text.find('m', code) + 1);
    }
    return width + width_of(text);
}

std::string clipped(std::string_view text, std::size_t columns) {
    if (width_of(text) <= columns) return std::string(text);
    return std::string(cut_to_width(text, columns - 3)) + "...";
}

std::string wrap_lines(std::string_view text, std::size_t columns, std::size_t indent) {
    std::string wrapped;
    for (const std::string_view line : lines_of(text)) wrapped += wrap(line, columns, indent);
    return wrapped;
}

}  // namespace grader
