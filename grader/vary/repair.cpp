// Makes what held of all the examples hold of an edited input.
#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "grader/vary/edits.h"

namespace grader::vary {

namespace {

struct Repairer {
    const Layout& layout;
    Document& document;
    std::size_t doubt;
    Chance& chance;
    // The size of the input, with the lines that were added to connect its graphs.
    std::size_t bytes = bytes_in(document);

    bool trusts(bool fact) const { return fact && (doubt == 0 || !chance.one_in(doubt)); }

    void mend_letters(const Column& column, const FieldFacts& facts) const {
        std::vector<char*> letters;
        for (std::string* token : column.tokens) {
            for (char& letter : *token) letters.push_back(&letter);
        }
        const auto is_free = [&](const char* letter) {
            return !facts.fixed_letters.contains(*letter);
        };
        chance.shuffle(letters);
        for (const auto& [wanted, count] : facts.fixed_letters) {
            std::size_t found = 0;
            const auto model = std::ranges::find_if(letters, is_free);
            const char filler = model != letters.end() ? **model : wanted;
            for (char* letter : letters) {
                if (*letter == wanted && ++found > count) *letter = filler;
            }
            for (char* letter : letters) {
                if (is_free(letter) && found++ < count) *letter = wanted;
            }
        }
    }

    void mend_numbers(const Column& column, const FieldFacts& facts) const {
        std::vector<Number> values;
        for (const std::string* token : column.tokens) {
            if (const auto value = number_of(*token, facts.places)) values.push_back(*value);
        }
        if (values.size() < column.tokens.size()) return;
        const Number least = std::min(facts.base(), facts.least);
        Number most = greatest_number;
        if (trusts(!facts.within.empty())) {
            most = std::max(least, layout.number_at(document, facts.within[0], column.part) -
                                       (facts.reaches_bound ? 0 : 1));
            const bool points_back = trusts(facts.points_back && values.size() > 1);
            for (std::size_t i = 0; i < values.size(); ++i) {
                const Number own =
                    points_back ? std::min(most, static_cast<Number>(i) + facts.base()) : most;
                if (values[i] < least || values[i] > own) values[i] = chance.between(least, own);
            }
        }
        if (values.size() > 1 && trusts(facts.is_distinct)) {
            std::unordered_set<Number> taken;
            // Each repeat takes the next free value from here.
            Number next = most < greatest_number ? least : std::ranges::min(values);
            std::vector<Number*> repeats;
            for (Number& value : values) {
                if (!taken.insert(value).second) repeats.push_back(&value);
            }
            chance.shuffle(repeats);
            for (Number* value : repeats) {
                while (taken.contains(next)) ++next;
                taken.insert(*value = next);
            }
        }
        if (values.size() > 1 && trusts(facts.ascends)) std::ranges::sort(values);
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (number_of(*column.tokens[i], facts.places) != values[i]) {
                *column.tokens[i] = token_of(values[i], facts.places, facts.pads);
            }
        }
    }

    // As with the two ends of a range, or of an edge.
    void mend_pairs(const Column& column, const FieldFacts& facts) const {
        const std::size_t step = column.field.step;
        const StepFacts& own = layout.steps[step];
        if (column.field.column == 0 || column.field.column >= own.list_start ||
            (own.has_kinds && column.field.column == 1)) {
            return;
        }
        const FieldFacts& before =
            layout.facts_of({step, column.field.kind, column.field.column - 1});
        if (!before.is_number || before.is_count) return;
        // An order also makes a graph acyclic.
        const bool orders = trusts(facts.follows_neighbour) ||
                            (own.vertices && column.field.column == 1 && chance.one_in(4));
        const bool parts = trusts(facts.differs_from_neighbour);
        for (std::string* token : column.tokens) {
            const std::optional<Number> value = number_of(*token, facts.places);
            if (parts && value && *token == token[-1]) {
                *token = token_of(*value > facts.base() ? *value - 1 : *value + 1, facts.places,
                                  facts.pads);
            }
            if (orders && number_of(token[-1], facts.places) > number_of(*token, facts.places)) {
                std::swap(token[-1], *token);
            }
        }
    }

    // Lays a random tree over the first lines.
    void connect(std::size_t part) {
        const std::size_t step = document[part].step;
        const FieldFacts& from = layout.facts_of({step, "", 0});
        const FieldFacts& to = layout.facts_of({step, "", 1});
        const Number count = layout.number_at(document, *layout.steps[step].vertices, part);
        Rows& rows = document[part].rows;
        if (rows.empty() || count < 1 || count > 1'000'000) return;
        while (std::ssize(rows) + 1 < count && bytes < most_grown_bytes) {
            rows.push_back(Row(chance.among(rows)));
            bytes += bytes_in(rows.back());
        }
        if (std::ssize(rows) + 1 < count) return mend_line_count(layout, document, part);
        std::vector<Number> names(count);
        std::iota(names.begin(), names.end(), std::min(from.base(), to.base()));
        if (!to.follows_neighbour && chance.one_in(2)) chance.shuffle(names);
        // From a path to a bush.
        const Number spread = chance.one_in(3) ? chance.between(1, 2) : count;
        for (Number child = 1; child < count && rows[child - 1].size() > 1; ++child) {
            Row& row = rows[child - 1];
            row[0] =
                token_of(names[chance.between(std::max<Number>(0, child - spread), child - 1)]);
            row[1] = token_of(names[child]);
            if (from.is_distinct && !to.follows_neighbour) std::swap(row[0], row[1]);
        }
        mend_line_count(layout, document, part);
    }

    void mend_graph(std::size_t part) {
        const StepFacts& facts = layout.steps[document[part].step];
        const Length& length = layout.format.steps[document[part].step];
        if (trusts(facts.is_connected && facts.vertices) && !is_connected(layout, document, part)) {
            connect(part);
        }
        // Lines can go only if their count measures nothing else.
        const auto shares_count = [&](const Measure& each) {
            return each.length.kind == length.kind && each.length.count == length.count;
        };
        if (length.kind == Length::Kind::one ||
            std::ranges::count_if(layout.measures, shares_count) > 1 || length.plus != 0 ||
            !trusts(facts.has_distinct_edges)) {
            return;
        }
        std::set<std::pair<std::string, std::string>> edges;
        std::erase_if(document[part].rows, [&](const Row& row) {
            return row.size() > 1 && !(facts.vertices ? edges.emplace(std::minmax(row[0], row[1]))
                                                      : edges.emplace(row[0], row[1]))
                                          .second;
        });
        mend_line_count(layout, document, part);
    }
};

}  // namespace

void repair(const Layout& layout, Document& document, std::size_t doubt, Chance& chance) {
    Repairer repairer{layout, document, doubt, chance};
    for (const Column& column : columns_of(layout, document)) {
        const FieldFacts& facts = layout.facts_of(column.field);
        if (facts.is_count) continue;
        if (facts.is_number) {
            repairer.mend_numbers(column, facts);
            repairer.mend_pairs(column, facts);
        } else if (repairer.trusts(!facts.fixed_letters.empty())) {
            repairer.mend_letters(column, facts);
        }
    }
    for (std::size_t part = 0; part < document.size(); ++part) repairer.mend_graph(part);
}

}  // namespace grader::vary
