#include "grader/vary/edits.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

namespace grader::vary {

namespace {

// The values that a field is filled with.
enum class Style { two, few, ten, hundred, seen, any, greatest, extremes, same };

// Small values find most bugs, and they keep a brute force fast.
constexpr std::array styles{Style::two, Style::few,      Style::few,      Style::ten,  Style::ten,
                            Style::ten, Style::hundred,  Style::hundred,  Style::seen, Style::seen,
                            Style::any, Style::greatest, Style::extremes, Style::same};
constexpr std::size_t most_varied_bytes = 2'000'000;

struct Editor {
    const Layout& layout;
    const Reach& reach;
    Document& document;
    Chance& chance;
    // The bytes that longer tokens may still add.
    mutable std::size_t token_room = 2 * most_grown_bytes;

    void replace(std::string& token, std::string other) const {
        if (other.size() > token.size() + token_room) return;
        token_room = token_room + token.size() - other.size();
        token = std::move(other);
    }

    std::pair<Number, Number> range_of(const Column& column, const FieldFacts& facts) const {
        const auto known = reach.ranges.find(column.field);
        if (known != reach.ranges.end()) return known->second;
        if (facts.within.empty()) return {facts.least, facts.most};
        return {std::min(facts.base(), facts.least),
                layout.number_at(document, facts.within[0], column.part) -
                    (facts.reaches_bound ? 0 : 1)};
    }

    Number draw(std::pair<Number, Number> range, const FieldFacts& facts, Style style) const {
        const auto [least, most] = range;
        if (style == Style::seen) {
            return chance.between(std::max(least, facts.least), std::min(most, facts.most));
        }
        if (style == Style::any || most <= least) return chance.between(least, most);
        if (style == Style::greatest || style == Style::extremes) {
            // Apart, since the order of two draws in one expression is the compiler's choice.
            const Number is_off = chance.between(0, 5) / 3;
            const Number step = std::min(is_off * chance.between(1, 3), most - least);
            return style == Style::extremes && chance.one_in(2) ? least + step : most - step;
        }
        const Number span = style == Style::two       ? 1
                            : style == Style::few     ? 3
                            : style == Style::hundred ? 100
                                                      : 10;
        const Number unit = most - least > 2 * power_of_ten(facts.places)
                                ? power_of_ten(facts.places)
                                : (most - least + span - 1) / span;
        const Number start = std::clamp<Number>(0, least, most);
        const Number fraction =
            facts.places > 0 && style >= Style::ten ? chance.between(0, 9) * (unit / 10) : 0;
        const Number steps = chance.between(std::max(-span, (least - start) / unit),
                                            std::min(span, (most - start) / unit));
        return std::min(start + steps * unit + fraction, most);
    }

    char letter_like(const FieldFacts& facts, char fallback) const {
        const std::string& word = facts.words.empty() ? "" : chance.among(facts.words);
        return word.empty() ? fallback : chance.among(word);
    }

    void fill(const Column& column, Style style) const {
        const FieldFacts& facts = layout.facts_of(column.field);
        const bool is_kind = layout.steps[column.field.step].has_kinds && column.field.column == 0;
        if (facts.is_count || is_kind || facts.words.empty()) return;
        if (facts.is_number) {
            const auto range = range_of(column, facts);
            // The ends of edges and ranges say little unless they are spread.
            if (!facts.within.empty() && !reach.ranges.contains(column.field) &&
                !chance.one_in(4)) {
                style = Style::any;
            }
            for (std::string* token : column.tokens) {
                const bool copies = style == Style::same && token != column.tokens[0];
                replace(*token,
                        copies ? *column.tokens[0]
                               : token_of(draw(range, facts, style), facts.places, facts.pads));
            }
            return;
        }
        const auto measures = [&](const Measure& each) {
            return each.of == Measure::Of::letters && each.step == column.field.step;
        };
        const bool takes_words =
            std::ranges::none_of(layout.measures, measures) && chance.one_in(2);
        std::string alphabet(style == Style::same  ? 1
                             : style == Style::two ? 2
                             : style == Style::few ? 4
                                                   : 40,
                             ' ');
        for (char& letter : alphabet) letter = letter_like(facts, 'a');
        for (std::string* token : column.tokens) {
            if (takes_words) replace(*token, chance.among(facts.words));
            for (std::size_t i = 0; !takes_words && i < token->size(); ++i) {
                (*token)[i] = chance.among(alphabet);
            }
        }
    }

    // Sometimes from another column, since bugs hide where two values meet.
    void change_token(const Column& column, const Column& other) const {
        const FieldFacts& facts = layout.facts_of(column.field);
        std::string& token = *chance.among(column.tokens);
        const std::string model = *chance.among(chance.one_in(3) ? other.tokens : column.tokens);
        const std::optional<Number> value =
            facts.is_number ? number_of(chance.one_in(2) ? token : model, facts.places)
                            : std::nullopt;
        if (value && std::abs(*value) < greatest_number / 2) {
            const Number unit = chance.one_in(2) ? 1 : power_of_ten(facts.places);
            const std::array choices{*value,
                                     *value + unit,
                                     *value - unit,
                                     *value * 2,
                                     *value / 2,
                                     -*value,
                                     Number{0},
                                     draw(range_of(column, facts), facts, chance.among(styles)),
                                     draw(range_of(column, facts), facts, Style::extremes)};
            token = token_of(chance.among(choices), facts.places, facts.pads);
        } else if (token.empty() || chance.one_in(5)) {
            token = facts.words.empty() || chance.one_in(2) ? model : chance.among(facts.words);
        } else if (char& letter = chance.among(token); chance.one_in(4)) {
            std::swap(letter, chance.among(token));
        } else if (std::isalnum(static_cast<unsigned char>(letter)) != 0 && chance.one_in(3)) {
            const char first = letter <= '9' ? '0' : letter <= 'Z' ? 'A' : 'a';
            letter = static_cast<char>(first + chance.below(first == '0' ? 10 : 26));
        } else {
            letter = letter_like(facts, letter);
        }
    }

    void reorder(const Column& column) const {
        std::vector<std::string> tokens;
        tokens.reserve(column.tokens.size());
        for (const std::string* token : column.tokens) tokens.push_back(*token);
        chance.shuffle(tokens);
        if (chance.one_in(2)) {
            std::ranges::stable_sort(tokens, {}, [](const std::string& token) {
                return std::pair(token.size(), token);
            });
        }
        if (chance.one_in(2)) std::ranges::reverse(tokens);
        for (std::size_t i = 0; i < tokens.size(); ++i) *column.tokens[i] = tokens[i];
    }

    void resize(const Axis& axis, std::size_t size) const {
        const std::size_t room =
            size > axis.size + 50 ? most_varied_bytes / 2 / weight_of_item(layout, document, axis)
                                  : size;
        document = resized(layout, document, axis, std::min(size, axis.size + room), chance);
    }

    void change_items(Axis axis) const {
        // A list may have had the length of this count only by chance.
        if (chance.one_in(3)) {
            const auto kept = axis.measures;
            std::erase_if(axis.measures, [&](const auto& each) {
                return each.first.of >= Measure::Of::tokens && chance.one_in(2);
            });
            if (axis.measures.empty()) axis.measures = {chance.among(kept)};
        }
        if (!chance.one_in(6)) {
            const Number size = chance.one_in(2)
                                    ? static_cast<Number>(axis.size) + chance.between(-2, 2)
                                    : chance.between(1, reach.most_items > 8 ? 10 : 6);
            return resize(axis, std::max<Number>(size, 0));
        }
        std::vector<std::size_t> items(axis.size);
        std::iota(items.begin(), items.end(), 0);
        chance.shuffle(items);
        document = with_items(layout, document, axis, items, Indices::untouched);
    }
};

// One count may measure things that lie within each other, such as both sides of a matrix. The
// input then grows with its square or its cube.
std::size_t most_items_of(const Axis& axis) {
    std::map<std::size_t, std::set<Measure::Of>> kinds_by_step;
    bool has_blocks = false;
    for (const auto& [measure, part] : axis.measures) {
        has_blocks |= measure.of == Measure::Of::blocks;
        if (measure.of != Measure::Of::blocks && measure.column != nowhere) {
            kinds_by_step[measure.step].insert(measure.of);
        }
    }
    std::size_t depth = 0;
    for (const auto& [step, kinds] : kinds_by_step) depth = std::max(depth, kinds.size());
    depth += has_blocks ? 1 : 0;
    return depth <= 1 ? nowhere : depth == 2 ? 1000 : 30;
}

}  // namespace

Document resized(const Layout& layout, const Document& document, const Axis& axis, std::size_t size,
                 Chance& chance) {
    if (axis.size == 0) return document;
    size = std::min(size, std::max(axis.size, most_items_of(axis)));
    std::vector<std::size_t> items(std::max(size, axis.size));
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i] = i < axis.size ? i : chance.below(axis.size);
    }
    if (size > axis.size && chance.one_in(2)) {
        std::ranges::sort(items);
    } else if (size < axis.size) {
        const auto first = items.begin() + chance.between(0, static_cast<Number>(size));
        items.erase(first, first + static_cast<std::ptrdiff_t>(axis.size - size));
    }
    return with_items(layout, document, axis, items,
                      size < axis.size ? Indices::merged : Indices::untouched);
}

std::size_t weight_of_item(const Layout& layout, const Document& document, const Axis& axis) {
    Chance chance(0, 0);
    const std::size_t before = bytes_in(document);
    return std::max(bytes_in(resized(layout, document, axis, axis.size + 1, chance)), before + 1) -
           before;
}

void edit(const Layout& layout, const Reach& reach, Document& document, Chance& chance) {
    const Editor editor{layout, reach, document, chance};
    const std::size_t kind = chance.below(10);
    if (kind < 3) {
        const std::vector<Axis> axes = axes_of(layout, document);
        // The outer ones more often.
        if (!axes.empty()) {
            return editor.change_items(
                axes[chance.below(1 + chance.below(axes.size() * 2)) % axes.size()]);
        }
    }
    std::vector<Column> columns = columns_of(layout, document);
    if (!chance.one_in(20)) {
        std::erase_if(columns,
                      [&](const Column& each) { return layout.facts_of(each.field).is_count; });
    }
    if (columns.empty()) return;
    const Column& column = chance.among(columns);
    if (kind < 7) return editor.change_token(column, chance.among(columns));
    if (kind == 7 && column.tokens.size() > 1) return editor.reorder(column);
    const Style style = chance.among(styles);
    for (const Column& each : columns) {
        if (each.field == column.field) editor.fill(each, style);
    }
}

void renew(const Layout& layout, const Reach& reach, Document& document, std::size_t most_items,
           Chance& chance) {
    const Editor editor{layout, reach, document, chance};
    const bool is_large = most_items > 1000;
    // Resizing one axis may add or remove the later ones.
    for (std::size_t i = 0; i < (is_large ? 4 : 12); ++i) {
        const std::vector<Axis> axes = axes_of(layout, document);
        if (i >= axes.size()) break;
        const Measure& first = axes[i].measures[0].first;
        const bool is_word =
            first.length.kind == Length::Kind::open && first.of == Measure::Of::letters;
        const bool is_inner =
            first.of == Measure::Of::blocks || (axes[i].row != nowhere && axes.size() > 1);
        if (is_word ? chance.one_in(2) : chance.one_in(8)) continue;
        const auto most = static_cast<Number>(
            is_inner ? std::min<std::size_t>(most_items, first.of == Measure::Of::blocks ? 3 : 8)
                     : most_items);
        editor.resize(axes[i], is_large && !is_inner ? most : chance.between(1, most));
    }
    const Style common = is_large && chance.one_in(2) ? Style::greatest : chance.among(styles);
    std::map<Field, Style> chosen;
    for (const Column& column : columns_of(layout, document)) {
        const Style style = chance.one_in(3) ? chance.among(styles) : common;
        editor.fill(column, chosen.emplace(column.field, style).first->second);
    }
}

}  // namespace grader::vary
