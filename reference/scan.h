// Splits text into words, and reports the spacing between them. Part of the parser.
#pragma once

#include <string_view>
#include <vector>

#include "reference/read.h"

namespace snake {

// A stretch of text, and where it starts.
struct Span {
    std::u32string_view text;
    int line = 1;
    int column = 1;
};

// What a clean file has before a word.
enum class Separator { none, space, line_break };

class Scanner {
public:
    // Both arguments must outlive the scanner.
    Scanner(std::u32string_view text, std::vector<Diagnostic>& diagnostics)
        : rest_{text}, diagnostics_(diagnostics) {}

    // The next word. Its text is empty at the end of the file.
    Span next_word(Separator expected);

    // Like next_word, where a clean file has one line break and then ends.
    Span finish();

private:
    Span take_while(bool blank);
    void check_characters(Span gap);
    void check_space(Span gap);
    void check_line_end(Span gap, bool last);
    void check_line_start(Span gap);
    void report(Span where, const char* code, std::string message);

    Span rest_;
    std::vector<Diagnostic>& diagnostics_;
};

}  // namespace snake
