// Asks the validator how far beyond some inputs each number may go.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/vary/variations.h"

namespace grader::vary {

namespace {

// By where the field is in the first example.
std::string describe(const Layout& layout, const Document& example, const Field& field) {
    constexpr std::array ordinals{"first", "second", "third", "fourth", "fifth", "sixth"};
    std::size_t line = 1;
    for (std::size_t part = 0; part < example.size() && example[part].step != field.step; ++part) {
        line += example[part].rows.size();
    }
    const bool is_item =
        field.column >= std::min(layout.steps[field.step].list_start, ordinals.size());
    const bool is_one_line = layout.format.steps[field.step].kind == Length::Kind::one;
    return fmt::format(
        "{} of {}{}{}",
        is_item ? "a number" : fmt::format("the {} number", ordinals.at(field.column)),
        fmt::format(fmt::runtime(is_one_line ? "line {}" : "the lines from {} on"), line),
        field.kind.empty() ? "" : " that start with " + field.kind,
        layout.format.is_in_block(field.step) ? ", in any block," : "");
}

}  // namespace

std::vector<UnreachedBound> Variations::bounds_beyond(
    std::size_t count, const std::function<std::string(std::size_t)>& input_at,
    const Accepts& is_valid) const {
    std::map<Field, std::pair<Number, Number>> reached;
    std::set<Field> unread;
    for (std::size_t i = 0; i < count; ++i) {
        throw_if_interrupted();
        const std::string input = input_at(i);
        if (is_too_large_to_split(input)) return {};
        std::optional<Document> document = read_as(layout_.format, rows_of(input));
        // Nothing can be claimed of data that the format does not fit.
        if (!document) return {};
        for (const Column& column : columns_of(layout_, *document)) {
            auto& [least, most] =
                reached.try_emplace(column.field, greatest_number, -greatest_number).first->second;
            for (const std::string* token : column.tokens) {
                const std::optional<Number> value =
                    number_of(*token, layout_.facts_of(column.field).places);
                if (!value) unread.insert(column.field);
                least = std::min(least, value.value_or(least));
                most = std::max(most, value.value_or(most));
            }
        }
    }
    std::vector<UnreachedBound> bounds;
    for (const bool of_sizes : {true, false}) {
        for (const auto& [field, range] : reached) {
            const FieldFacts& facts = layout_.facts_of(field);
            if (!facts.is_number || facts.is_count != of_sizes || !facts.within.empty() ||
                unread.contains(field)) {
                continue;
            }
            for (const bool upwards : {true, false}) {
                const Number seen = upwards ? range.second : range.first;
                const auto found = furthest(field, seen, upwards, is_valid);
                if (!found) continue;
                bounds.push_back({describe(layout_, starts_.front(), field), upwards,
                                  with_commas(token_of(seen, facts.places)),
                                  with_commas(token_of(found->first, facts.places)),
                                  found->second});
            }
        }
    }
    return bounds;
}

}  // namespace grader::vary
