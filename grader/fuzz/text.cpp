// Fuzzes the showing of text, and the comparison of tokens. The parts are answer, output and flags.
#include <stdexcept>

#include "grader/fuzz/target.h"
#include "grader/judge/tokens.h"

namespace grader {
namespace {

void check_text(std::string_view bytes) {
    const std::string text = printable(bytes);
    assert(is_printable(text));
    const std::size_t half = text.size() / 2;
    assert(is_printable(start_of(text, half)) && is_printable(end_of(text, half)));
    assert(start_of(bytes, 5).size() <= 8 && end_of(bytes, 5).size() <= 8);
    const std::string_view cut = cut_to_width(text, half);
    assert(width_of(cut) <= half && is_printable(cut));
    assert(cut_to_width(text, width_of(text)) == text);
}

bool is_accepted(std::string_view answer, std::string_view output, const Comparison& comparison) {
    const auto [verdict, message, score] = compare_tokens(answer, output, comparison);
    assert(message.empty() == (verdict == Verdict::accepted) && is_printable(message));
    return verdict == Verdict::accepted;
}

std::vector<std::string> tokens_of(std::string_view text) {
    return pieces_of(in_lower_case(std::string(text)), " \t\n\v\f\r");
}

}  // namespace

void fuzz(std::string_view bytes) {
    check_text(bytes);
    const std::string_view answer = take_part(bytes);
    const std::string_view output = take_part(bytes);
    const bool same_tokens = tokens_of(answer) == tokens_of(output);
    assert(is_accepted(answer, output, {}) == same_tokens);
    const Comparison exact{.case_sensitive = true, .space_change_sensitive = true};
    assert(is_accepted(answer, output, exact) == (answer == output));
    try {
        const Comparison chosen = parse_comparison(pieces_of(bytes, " \n"));
        const bool is_lenient = !chosen.case_sensitive && !chosen.space_change_sensitive;
        assert(is_accepted(answer, output, chosen) || !(is_lenient && same_tokens));
    } catch (const std::runtime_error& refusal) {
        assert(is_printable(refusal.what()));
    }
}

}  // namespace grader
