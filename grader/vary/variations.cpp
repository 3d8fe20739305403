#include "grader/vary/variations.h"

#include <algorithm>
#include <array>

namespace grader::vary {

namespace {

constexpr std::size_t learning_rounds = 7;
constexpr std::size_t tries_per_round = 32;
// Each valid change is kept as an example, so learning ends early where they are large.
constexpr std::size_t most_learned_bytes = 2 << 20;
constexpr std::size_t small_input_tokens = 120;
constexpr std::size_t most_probed_fields = 16;
constexpr std::size_t tries_per_variation = 24;
constexpr std::size_t unlimited_items = 1'000'000;

std::size_t tokens_in(const Rows& rows) {
    std::size_t count = 0;
    for (const Row& row : rows) {
        for (const std::string& token : row) count += 1 + token.size() / 8;
    }
    return count;
}

// The examples are in order of size.
std::size_t count_small(const std::vector<Rows>& examples) {
    const std::size_t most = std::max(small_input_tokens, tokens_in(examples.front()));
    return std::ranges::count_if(examples,
                                 [&](const Rows& rows) { return tokens_in(rows) <= most; });
}

}  // namespace

Variations::Variations(const std::vector<std::string>& examples, std::uint64_t seed,
                       const Accepts& is_valid, const Accepts& can_answer)
    : seed_(seed) {
    std::vector<Rows> all(examples.size());
    std::ranges::transform(examples, all.begin(), rows_of);
    std::ranges::stable_sort(all, {}, tokens_in);
    learn_layout(all, is_valid);
    learn_reach(is_valid, can_answer);
}

// Each valid change becomes an example, and so refutes the formats and facts that were chance.
void Variations::learn_layout(std::vector<Rows> examples, const Accepts& is_valid) {
    const Rows first = examples.front();
    Chance chance(0, 0);
    std::set<std::size_t> tried;
    std::size_t learned = 0;
    for (std::size_t round = 0; round < learning_rounds && learned < most_learned_bytes; ++round) {
        const std::vector<Format> formats = formats_of(examples, 8);
        const std::vector<Rows> known = examples;
        const std::size_t small = count_small(known);
        std::map<std::size_t, Layout> layouts;
        for (std::size_t i = 0; i < tries_per_round && learned < most_learned_bytes; ++i) {
            const std::size_t guess = i % 2 == 0 ? 0 : i / 2 % formats.size();
            if (!layouts.contains(guess)) layouts[guess] = layout_of(formats[guess], known);
            const Layout& layout = layouts[guess];
            Document document = read_as(layout.format, known[chance.below(small)]).value();
            const std::vector<Axis> axes = axes_of(layout, document);
            if (guess > 0 && !axes.empty()) {
                const Axis& axis = axes[chance.below(std::min<std::size_t>(axes.size(), 3))];
                document = resized(layout, document, axis, axis.size + 1, chance);
            } else {
                edit(layout, reach_, document, chance);
            }
            if (i % 4 != 2) repair(layout, document, 4, chance);
            const std::string text = text_of(document);
            if (!tried.insert(std::hash<std::string>()(text)).second || !is_valid(text)) continue;
            examples.push_back(rows_of(text));
            learned += text.size();
        }
        std::ranges::stable_sort(examples, {}, tokens_in);
    }
    layout_ = layout_of(formats_of(examples, 1).front(), examples);
    examples.resize(count_small(examples));
    examples.insert(examples.begin(), first);
    for (const Rows& rows : examples) starts_.push_back(read_as(layout_.format, rows).value());
}

std::optional<std::string> Variations::with_value(const Field& field, Number value,
                                                  std::size_t attempt) const {
    Chance chance(0, attempt);
    Document document = starts_[attempt == 0 ? 0 : chance.below(starts_.size())];
    Layout layout = layout_;
    FieldFacts& facts = layout.fields.at(field);
    facts.within.clear();
    const std::string token = token_of(value, facts.places, facts.pads);
    const auto own_column = [&] {
        const std::vector<Column> columns = columns_of(layout, document);
        const auto found = std::ranges::find(columns, field, &Column::field);
        return found != columns.end() ? found->tokens : std::vector<std::string*>();
    };
    if (own_column().empty()) return std::nullopt;
    const std::vector<Axis> axes = axes_of(layout, document);
    const auto axis = std::ranges::find_if(axes, [&](const Axis& each) {
        const Measure& measure = each.measures[0].first;
        if (measure.length.kind == Length::Kind::counted) {
            return measure.length.count == Slot{field.step, field.column};
        }
        return each.row != nowhere && measure.step == field.step &&
               measure.column == field.column + 1;
    });
    if (!facts.is_count) {
        *(value > facts.least ? own_column().back() : own_column().front()) = token;
    } else if (axis != axes.end() && value >= 0 &&
               value <= 4'000'000 / static_cast<Number>(weight_of_item(layout, document, *axis))) {
        document = resized(layout, document, *axis, value, chance);
    }
    repair(layout, document, 0, chance);
    const bool has_it =
        std::ranges::any_of(own_column(), [&](const std::string* each) { return *each == token; });
    return has_it ? std::optional(text_of(document)) : std::nullopt;
}

std::optional<std::pair<Number, std::string>> Variations::furthest(const Field& field, Number seen,
                                                                   bool upwards,
                                                                   const Accepts& is_valid) const {
    const Number unit = power_of_ten(layout_.facts_of(field).places);
    std::vector<Number> values;
    for (const Number round : round_numbers()) {
        for (const Number value : {round, -round}) {
            if (round <= greatest_number / unit &&
                (upwards ? value * unit > seen : value * unit < seen)) {
                values.push_back(value * unit);
            }
        }
    }
    std::ranges::sort(values, {}, [&](Number value) { return upwards ? value : -value; });
    std::optional<std::pair<Number, std::string>> best;
    // The nearest comes first, since most often nothing beyond is valid.
    for (std::size_t low = 0, high = values.size(); low < high;) {
        const std::size_t middle = low == 0 ? 0 : (low + high) / 2;
        std::optional<std::string> text;
        for (std::size_t attempt = 0; !text && attempt < (low == 0 ? 4 : 1); ++attempt) {
            text = with_value(field, values[middle], attempt);
            if (text && !is_valid(*text)) text.reset();
        }
        if (text) best = {values[middle], *text};
        (text ? low : high) = middle + (text ? 1 : 0);
    }
    return best;
}

std::optional<std::string> Variations::renewed(const Reach& reach, std::size_t most_items,
                                               Chance& chance, const Accepts& accepts) const {
    Document document = chance.among(starts_);
    renew(layout_, reach, document, most_items, chance);
    repair(layout_, document, most_items > 20 ? 0 : 16, chance);
    std::string text = text_of(document);
    return text.size() <= most_variation_bytes && accepts(text) ? std::optional(std::move(text))
                                                                : std::nullopt;
}

void Variations::learn_reach(const Accepts& is_valid, const Accepts& can_answer) {
    Reach widest;
    for (auto& [field, facts] : layout_.fields) {
        if (!facts.is_number || facts.is_count || widest.ranges.size() == most_probed_fields) {
            continue;
        }
        const auto most = furthest(field, facts.most, true, is_valid);
        if (!most && !facts.within.empty()) continue;
        // An index is valid only up to a number of its own input.
        if (!facts.within.empty() &&
            most->first <=
                layout_.facts_of({facts.within[0].step, "", facts.within[0].column}).most) {
            continue;
        }
        const auto least = furthest(field, facts.least, false, is_valid);
        facts.within.clear();
        widest.ranges[field] = {least ? least->first : facts.least,
                                most ? most->first : facts.most};
    }
    // A brute force takes too long beyond some size or value, and that must not be met again and
    // again.
    Chance chance(0, 1);
    const auto is_answered = [&](const std::string& text) {
        return !is_valid(text) || can_answer(text);
    };
    for (const Number cap : {greatest_number, Number{1000}, Number{0}}) {
        bool is_fine = true;
        for (const auto& [field, range] : widest.ranges) {
            const FieldFacts& facts = layout_.facts_of(field);
            const Number most = std::min(range.second, std::max(cap, facts.most));
            reach_.ranges[field] = {std::max(range.first, std::min(-cap, facts.least)), most};
            is_fine = is_fine && (cap == 0 || is_answered(with_value(field, most, 0).value_or("")));
        }
        if (is_fine) break;
    }
    for (const std::size_t size : {12, 20, 50, 300}) {
        for (int i = 0; i < 3; ++i) {
            if (!renewed(reach_, size, chance, is_answered)) return;
        }
        reach_.most_items = size;
    }
    reach_.most_items = unlimited_items;
}

std::optional<std::string> Variations::make(std::size_t number, const Accepts& accepts) const {
    Chance chance(seed_, number + 2);
    // A large input takes as long as hundreds of small ones, so they come ever more rarely.
    std::size_t root = 2;
    while (40 * root * root < number) ++root;
    if (40 * root * root == number && reach_.most_items == unlimited_items) {
        for (const std::size_t size : {200'000, 100'000, 10'000, 2000, 1000, 500, 100}) {
            if (auto text = renewed(reach_, size, chance, accepts)) return text;
        }
    }
    Document document = chance.among(starts_);
    std::string current = text_of(document);
    std::optional<std::string> result;
    // Valid changes add up, so an input can move far where few are valid.
    std::size_t wanted = chance.one_in(4) ? 3 : 1;
    for (std::size_t attempt = 0; attempt < tries_per_variation && wanted > 0; ++attempt) {
        Document next = document;
        const bool renews = !result && attempt < 2 && !chance.one_in(3);
        constexpr std::array<std::size_t, 16> sizes{2, 3, 3, 4,  4,  5,  5,  6,
                                                    6, 8, 8, 10, 12, 20, 50, 300};
        // The first inputs are the smallest.
        if (renews) {
            renew(layout_, reach_, next,
                  std::min(sizes[chance.below(std::min(sizes.size(), 6 + number / 10))],
                           reach_.most_items),
                  chance);
        }
        for (std::size_t edits = renews ? chance.below(2) : 1 + chance.below(attempt < 6 ? 3 : 1);
             edits > 0; --edits) {
            edit(layout_, reach_, next, chance);
        }
        if (renews || !chance.one_in(3)) repair(layout_, next, 16, chance);
        std::string text = text_of(next);
        if (text == current || text.size() > most_variation_bytes || !accepts(text)) continue;
        document = std::move(next);
        result = current = std::move(text);
        wanted -= renews ? wanted : 1;
    }
    return result;
}

}  // namespace grader::vary
