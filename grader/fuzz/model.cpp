// Fuzzes the model of an input: learning it from two examples or from a .ctd, and using it.
#include "grader/fuzz/target.h"
#include "grader/model/ctd.h"
#include "grader/model/inputs.h"
#include "grader/model/shrink.h"

namespace grader {

void fuzz(std::string_view bytes) {
    const std::string first(take_part(bytes));
    const std::vector<std::string> examples{first, bytes.empty() ? first : std::string(bytes)};
    if (is_blank(first) || is_blank(examples[1])) return;
    std::optional<model::Model> stated;
    try {
        stated = model::from_ctd(Checktestdata(first));
    } catch (const CtdError&) {
        stated.reset();
    }
    // The layouts read no control characters.
    if (std::ranges::any_of(examples[0] + examples[1],
                            [](char each) { return each < ' ' && each != '\n'; })) {
        return;
    }
    model::Inputs inputs(stated ? std::vector{examples[1]} : examples, stated, nullptr);
    const model::Model& model = inputs.small_model();
    const Checktestdata described(to_ctd(model));
    for (std::size_t number = 0; number < 8; ++number) {
        const auto made = inputs.make(1, number, {}, nullptr);
        assert(!made || read(model, made->text));
    }
    int tries = 0;
    const auto first_failure =
        [&](std::size_t count, const model::Candidates& candidate) -> std::optional<std::size_t> {
        for (std::size_t i = 0; i < count && ++tries < 200; ++i) {
            if (contains(candidate(i), first.substr(first.size() / 2, 1))) return i;
        }
        return std::nullopt;
    };
    assert(!model::is_simpler(first,
                              shrink(model, first, {first_failure, [&] { return tries >= 200; }})));
}

}  // namespace grader
