// Fuzzes the guessing of an input's layout, by varying and shrinking two examples.
#include "grader/fuzz/target.h"
#include "grader/vary/shrink.h"
#include "grader/vary/variations.h"

namespace grader {

void fuzz(std::string_view bytes) {
    const std::string first(take_part(bytes));
    const std::vector<std::string> examples{first, bytes.empty() ? first : std::string(bytes)};
    if (first.empty()) return;

    // Learning a layout takes a second under the sanitizers, so few inputs get that far.
    if (std::hash<std::string>()(first) % 32 == 0) {
        const auto is_valid = [](const std::string& input) { return input.size() < 200; };
        const auto made = vary::Variations(examples, 1, is_valid, is_valid).make(0, is_valid);
        assert(!made || is_valid(*made));
    }

    int tries = 0;
    const auto try_in_order = [&](std::size_t count, const vary::Candidates& candidate) {
        for (std::size_t i = 0; i < count && ++tries < 200; ++i) {
            if (contains(candidate(i), first.substr(first.size() / 2, 1))) {
                return vary::Attempt{i, true};
            }
        }
        return vary::Attempt{};
    };
    assert(!vary::is_simpler(
        first, vary::shrink(first, examples, {try_in_order, [&] { return tries >= 200; }})));
}

}  // namespace grader
