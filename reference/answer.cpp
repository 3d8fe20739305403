// Reads an answer file, and says what is wrong with it.
#include <fmt/format.h>

#include "reference/decode.h"
#include "reference/read.h"
#include "reference/scan.h"

namespace snake {
namespace {

// Without leading zeros. Empty if the word is not a whole number.
std::string digits_of(std::u32string_view word) {
    if (word.find_first_not_of(U"0123456789") != std::u32string_view::npos) return {};
    while (word.size() > 1 && word.front() == '0') word.remove_prefix(1);
    return {word.begin(), word.end()};
}

}  // namespace

AnswerReading read_answer(std::string_view bytes, std::optional<int> expected) {
    if (bytes.size() > max_input_bytes) return {.diagnostics = {too_large()}};
    AnswerReading reading;
    const std::u32string text = decode(bytes, reading.diagnostics);
    Scanner scanner(text, reading.diagnostics);
    const Span word = scanner.next_word(Separator::none);
    const Span extra = word.text.empty() ? word : scanner.finish();
    const auto report = [&](Span where, const char* code, std::string_view wanted, bool form_only) {
        const std::string found = where.text.empty() ? "the end of the file" : quote(where.text);
        reading.diagnostics.push_back({code, where.line, where.column,
                                       fmt::format("expected {}, found {}", wanted, found),
                                       form_only});
    };

    const std::string digits = digits_of(word.text);
    const std::string wanted = expected ? std::to_string(*expected) : "a whole number";
    const bool right = expected ? digits == wanted : !digits.empty();
    if (!right) {
        report(word, "wrong-answer", wanted, false);
    } else if (digits.size() < word.text.size()) {
        report(word, "leading-zero", "no leading zero", true);
    }
    if (!extra.text.empty()) {
        report(extra, "text-after-end", "the end of the file after the answer", false);
    }
    sort_by_place(reading.diagnostics);
    if (right && extra.text.empty()) reading.clean = digits + '\n';
    return reading;
}

}  // namespace snake
