#include "grader/report/wrap.h"

#include <algorithm>

#include "grader/os/text.h"

namespace grader {
namespace {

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
