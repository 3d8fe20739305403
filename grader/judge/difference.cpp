#include "grader/judge/difference.h"

#include <fmt/format.h>

#include <algorithm>

#include "grader/os/text.h"
#include "grader/os/utf8.h"

namespace grader {

Spot spot_at(std::string_view text, std::size_t offset) {
    constexpr std::size_t near_bytes = 160;
    constexpr int near_lines = 3;
    while (offset > 0 && offset < text.size() && is_continuation(text[offset])) --offset;
    const std::string_view head = text.substr(0, offset);
    const std::string_view own_line = head.substr(head.rfind('\n') + 1);
    const std::string_view rest = text.substr(offset);
    const std::size_t length = std::min(rest.find_first_of(" \t\r\n", 1), rest.size());

    std::size_t start = offset - own_line.size();
    std::size_t end = length;
    for (int i = 0; i < near_lines; ++i) {
        start = start < 2 ? 0 : head.rfind('\n', start - 2) + 1;
        end = std::min(rest.find('\n', end + 1), rest.size());
    }
    return {.line = 1 + static_cast<std::size_t>(std::ranges::count(head, '\n')),
            .column = 1 + own_line.size() - std::ranges::count_if(own_line, is_continuation),
            .before = end_of(head.substr(start), near_bytes),
            .marked = start_of(rest.substr(0, length), near_bytes / 4),
            .after = start_of(rest.substr(length, end - length), near_bytes)};
}

std::string with_place(std::string message, const Difference* difference) {
    if (difference == nullptr || difference->found.line + difference->found.column == 2) {
        return message;
    }
    return message.insert(std::min(message.find('\n'), message.size()),
                          fmt::format(" (first difference at line {}, column {})",
                                      difference->found.line, difference->found.column));
}

}  // namespace grader
