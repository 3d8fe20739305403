// Splits text into words, and reports the spacing between them.
#include "reference/scan.h"

#include <string>
#include <utility>

#include "reference/decode.h"

namespace snake {
namespace {

constexpr auto nowhere = std::u32string_view::npos;

Span skip(Span span, std::size_t count) {
    for (const char32_t character : span.text.substr(0, count)) {
        if (character == '\n') ++span.line;
        span.column = character == '\n' ? 1 : span.column + 1;
    }
    span.text.remove_prefix(count);
    return span;
}

}  // namespace

Span Scanner::next_word(Separator expected) {
    const Span gap = take_while(true);
    const Span word = take_while(false);
    if (word.text.empty()) return word;

    check_characters(gap);
    if (expected == Separator::none) check_line_start(gap);
    if (expected == Separator::space) check_space(gap);
    if (expected == Separator::line_break) check_line_end(gap, false);
    return word;
}

Span Scanner::finish() {
    const Span gap = take_while(true);
    const Span word = take_while(false);
    if (!word.text.empty()) return word;

    check_characters(gap);
    check_line_end(gap, true);
    return word;
}

Span Scanner::take_while(bool blank) {
    std::size_t count = 0;
    while (count < rest_.text.size() && is_blank(rest_.text[count]) == blank) ++count;
    const Span taken{rest_.text.substr(0, count), rest_.line, rest_.column};
    rest_ = skip(rest_, count);
    return taken;
}

void Scanner::check_characters(Span gap) {
    if (const auto tab = gap.text.find('\t'); tab != nowhere) {
        report(skip(gap, tab), "tab", "expected a space or a line break, found a tab");
    }
    if (const auto odd = gap.text.find_first_not_of(U" \t\n"); odd != nowhere) {
        const std::string found = gap.text[odd] == U'\u00A0'
                                      ? "a non-breaking space"
                                      : "the blank character " + quote(gap.text.substr(odd, 1));
        report(skip(gap, odd), "unusual-space", "expected a space or a line break, found " + found);
    }
}

void Scanner::check_space(Span gap) {
    if (const auto end = gap.text.find('\n'); end != nowhere) {
        report(skip(gap, end), "extra-line-break", "expected a space, found a line break");
    } else if (gap.text.size() > 1) {
        report(skip(gap, 1), "extra-space",
               "expected one space, found " + std::to_string(gap.text.size()));
    }
}

void Scanner::check_line_end(Span gap, bool last) {
    const auto end = gap.text.find('\n');
    if (end == nowhere && !last) {
        report(gap, "missing-line-break", "expected a line break, found more on the same line");
        return;
    }
    if (end != 0 && !gap.text.empty()) {
        report(gap, "trailing-space", "expected the end of the line, found a trailing space");
    }
    if (end == nowhere) {
        report(skip(gap, gap.text.size()), "no-final-newline",
               "expected a final newline, found the end of the file");
    } else if (!last) {
        check_line_start(skip(gap, end + 1));
    } else if (end + 1 < gap.text.size()) {
        report(skip(gap, end + 1), "blank-line",
               "expected the end of the file, found a blank line");
    }
}

void Scanner::check_line_start(Span gap) {
    if (const auto end = gap.text.rfind('\n'); end != nowhere) {
        report(gap, "blank-line", "expected a number, found a blank line");
        gap = skip(gap, end + 1);
    }
    if (!gap.text.empty()) report(gap, "leading-space", "expected a number, found a leading space");
}

void Scanner::report(Span where, const char* code, std::string message) {
    diagnostics_.push_back({code, where.line, where.column, std::move(message), true});
}

}  // namespace snake
