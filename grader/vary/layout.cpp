#include "grader/vary/layout.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace grader::vary {

namespace {

using Documents = std::vector<Document>;
using Of = Measure::Of;

constexpr std::size_t widest_record = 6;
constexpr std::size_t most_words = 64;

// Whether the step has a line, and holds(document, part, row) for each.
bool holds_for_rows(Documents& documents, std::size_t step, const auto& holds) {
    bool has_any = false;
    for (Document& document : documents) {
        for (std::size_t part = 0; part < document.size(); ++part) {
            if (document[part].step != step) continue;
            for (const Row& row : document[part].rows) {
                if (!holds(document, part, row)) return false;
                has_any = true;
            }
        }
    }
    return has_any;
}

// The whole numbers on single lines that the step can depend on.
std::vector<Slot> slots_before(const Layout& layout, Documents& documents, std::size_t step) {
    std::vector<Slot> slots;
    const Format& format = layout.format;
    for (std::size_t other = 0; other <= step; ++other) {
        if (format.steps[other].kind != Length::Kind::one ||
            (format.is_in_block(other) && !format.is_in_block(step))) {
            continue;
        }
        for (std::size_t column = 0;
             column < std::min(widest_record, layout.steps[other].list_start); ++column) {
            const auto is_number = [&](Document&, std::size_t, const Row& row) {
                return column < row.size() && number_of(row[column]);
            };
            if (holds_for_rows(documents, other, is_number)) slots.push_back({other, column});
        }
    }
    return slots;
}

void find_measures(Layout& layout, Documents& documents, std::size_t step) {
    for (const Slot slot : slots_before(layout, documents, step)) {
        const std::size_t start = slot.step == step ? slot.column + 1 : 0;
        for (const auto& [times, plus] : usual_counts) {
            const Length length{Length::Kind::counted, slot, times, plus};
            const auto fits = [&](Document& document, std::size_t part, const Row& row) {
                return layout.number_at(document, slot, part) * length.times + length.plus ==
                       std::ssize(row) - static_cast<Number>(start);
            };
            if (!holds_for_rows(documents, step, fits)) continue;
            layout.measures.push_back({Of::tokens, length, step, start});
            break;
        }
        for (std::size_t column = start; column < start + 2; ++column) {
            for (const int plus : {0, -1}) {
                const auto fits = [&](Document& document, std::size_t part, const Row& row) {
                    return column < row.size() &&
                           layout.number_at(document, slot, part) + plus == std::ssize(row[column]);
                };
                if (holds_for_rows(documents, step, fits)) {
                    layout.measures.push_back(
                        {Of::letters, {Length::Kind::counted, slot, 1, plus}, step, column});
                }
            }
        }
    }
}

void find_list(Layout& layout, Documents& documents, std::size_t step) {
    StepFacts& facts = layout.steps[step];
    std::set<std::size_t> widths;
    std::map<std::string, std::set<std::size_t>> widths_by_kind;
    std::size_t lines = 0;
    holds_for_rows(documents, step, [&](Document&, std::size_t, const Row& row) {
        widths.insert(row.size());
        if (widths_by_kind.size() <= widest_record) {
            widths_by_kind[row.empty() ? "" : row[0]].insert(row.size());
        }
        ++lines;
        return true;
    });
    if (widths.empty()) return;
    // Lines that are all of one small width are records, whatever else they happen to fit.
    const bool may_be_list = widths.size() > 1 || *widths.begin() > widest_record ||
                             layout.format.steps[step].kind == Length::Kind::one;
    for (const Measure& measure : layout.measures) {
        if (measure.of == Of::tokens && measure.step == step && may_be_list &&
            widths != std::set<std::size_t>{1}) {
            facts = {measure.column, static_cast<std::size_t>(measure.length.times)};
            return;
        }
    }
    for (std::size_t start = 1; start <= 3 && widths.size() > 1; ++start) {
        for (const std::size_t stride : {1, 2}) {
            const auto fits = [&](Document&, std::size_t, const Row& row) {
                return row.size() >= start && (row.size() - start) % stride == 0 &&
                       row[start - 1] == std::to_string((row.size() - start) / stride);
            };
            if (facts.list_start == nowhere && holds_for_rows(documents, step, fits)) {
                facts = {start, stride, true};
            }
        }
    }
    if (facts.has_own_length) return;
    const auto is_kind = [&](const auto& each) {
        return each.second.size() == 1 &&
               (widths.size() > 1 || number_of(each.first).value_or(0) <= 3);
    };
    facts.has_kinds = layout.format.steps[step].kind != Length::Kind::one &&
                      widths_by_kind.size() <= widest_record && *widths.rbegin() > 1 &&
                      *widths.rbegin() <= widest_record && lines > 2 * widths_by_kind.size() &&
                      std::ranges::all_of(widths_by_kind, is_kind);
    if (!facts.has_kinds && (widths.size() > 1 || *widths.begin() > widest_record)) {
        facts.list_start = 0;
    }
}

void note_tokens(FieldFacts& facts, const Column& column) {
    const bool is_first = facts.words.empty();
    std::map<char, std::size_t> letters;
    for (const std::string* token : column.tokens) {
        const int places = places_of(*token);
        facts.is_number = facts.is_number && places <= 12 && number_of(*token, places);
        facts.pads = facts.pads && (facts.words.empty() || places == facts.places);
        facts.places = std::max(facts.places, places);
        if (facts.words.size() < most_words && token->size() < 1000) facts.words.push_back(*token);
        for (const char letter :
             std::string_view(*token).substr(0, facts.is_number ? 0 : nowhere)) {
            ++letters[letter];
        }
    }
    if (is_first) facts.fixed_letters = letters;
    std::erase_if(facts.fixed_letters, [&](const auto& each) {
        return each.second > 2 || letters[each.first] != each.second;
    });
}

void note_values(FieldFacts& facts, const Column& column, Document& document) {
    std::unordered_set<std::string_view> seen;
    Number previous = -greatest_number;
    for (std::size_t i = 0; i < column.tokens.size(); ++i) {
        const std::string* token = column.tokens[i];
        facts.is_distinct = facts.is_distinct && seen.insert(*token).second;
        const std::optional<Number> value =
            facts.is_number ? number_of(*token, facts.places) : std::nullopt;
        if (!value) continue;
        facts.least = std::min(facts.least, *value);
        facts.most = std::max(facts.most, *value);
        facts.ascends &= std::exchange(previous, *value) <= *value;
        facts.points_back &= *value >= -1 && *value <= static_cast<Number>(i) + 1;
        const bool is_first = token == document[column.part].rows[column.rows[i]].data();
        const std::optional<Number> neighbour =
            is_first ? std::nullopt : number_of(token[-1], facts.places);
        facts.follows_neighbour &= neighbour && neighbour <= value;
        facts.differs_from_neighbour &= neighbour && neighbour != value;
    }
}

void find_bounds(Layout& layout, Documents& documents,
                 const std::vector<std::vector<Column>>& columns) {
    // For each field and slot: the least room that was ever left below the slot's number.
    std::map<Field, std::map<Slot, Number>> rooms;
    for (const auto& [field, facts] : layout.fields) {
        if (!facts.is_number || facts.is_count || facts.places > 0 || facts.least < -1) continue;
        for (const Slot slot : slots_before(layout, documents, field.step)) {
            if (slot != Slot{field.step, field.column}) rooms[field][slot] = greatest_number;
        }
    }
    for (std::size_t i = 0; i < documents.size(); ++i) {
        for (const Column& column : columns[i]) {
            Number most = 0;
            for (const std::string* token : column.tokens) {
                most = std::max(most, number_of(*token).value_or(0));
            }
            for (auto& [slot, room] : rooms[column.field]) {
                room = std::min(room, layout.number_at(documents[i], slot, column.part) - most);
            }
        }
    }
    for (auto& entry : rooms) {
        FieldFacts& facts = layout.fields[entry.first];
        std::map<Slot, Number>& room = entry.second;
        for (const auto& [slot, left] : room) {
            if (left >= 0) facts.within.push_back(slot);
        }
        std::ranges::stable_sort(facts.within, {}, [&](Slot slot) { return room[slot]; });
        facts.reaches_bound =
            !facts.within.empty() && (room[facts.within[0]] == 0 || facts.base() == 1);
    }
}

void find_graph(Layout& layout, Documents& documents, std::size_t step) {
    StepFacts& facts = layout.steps[step];
    const std::vector<Slot>& to = layout.facts_of({step, "", 1}).within;
    for (const Slot slot : layout.facts_of({step, "", 0}).within) {
        if (!facts.vertices && std::ranges::count(to, slot) > 0 &&
            layout.format.steps[step].kind != Length::Kind::one) {
            facts.vertices = slot;
        }
    }
    for (Document& document : documents) {
        for (std::size_t part = 0; part < document.size(); ++part) {
            if (document[part].step != step) continue;
            facts.is_connected =
                facts.is_connected && facts.vertices && is_connected(layout, document, part);
            std::set<std::pair<std::string, std::string>> edges;
            for (const Row& row : document[part].rows) {
                facts.has_distinct_edges = facts.has_distinct_edges && row.size() > 1 &&
                                           edges.emplace(row[0], row[1]).second;
            }
        }
    }
}

}  // namespace

const FieldFacts& Layout::facts_of(const Field& field) const {
    static const FieldFacts unknown{.is_number = false, .is_distinct = false};
    const auto found = fields.find(field);
    return found != fields.end() ? found->second : unknown;
}

std::size_t Layout::part_of(const Document& document, std::size_t step, std::size_t from) const {
    if (format.is_in_block(step)) return from + step - document[from].step;
    return step < format.block_begin ? step : document.size() - (format.steps.size() - step);
}

std::string* Layout::token_at(Document& document, Slot slot, std::size_t from) const {
    Row& row = document[part_of(document, slot.step, from)].rows.front();
    return slot.column < row.size() ? &row[slot.column] : nullptr;
}

Number Layout::number_at(Document& document, Slot slot, std::size_t from) const {
    const std::string* token = token_at(document, slot, from);
    return token != nullptr ? number_of(*token).value_or(0) : 0;
}

std::vector<Column> columns_of(const Layout& layout, Document& document) {
    std::vector<Column> columns;
    for (std::size_t part = 0; part < document.size(); ++part) {
        const StepFacts& facts = layout.steps[document[part].step];
        std::map<std::pair<std::string_view, std::size_t>, std::size_t> open;
        for (std::size_t line = 0; line < document[part].rows.size(); ++line) {
            Row& row = document[part].rows[line];
            for (std::size_t at = 0; at < row.size(); ++at) {
                const bool is_item = at >= facts.list_start;
                const std::size_t position =
                    is_item ? facts.list_start + (at - facts.list_start) % facts.stride : at;
                const std::string_view kind =
                    facts.has_kinds && at > 0 ? std::string_view(row[0]) : "";
                auto [entry, is_new] = open.try_emplace({kind, position});
                if (is_new || (is_item && at == position)) {
                    entry->second = columns.size();
                    columns.push_back({{document[part].step, std::string(kind), position}, part});
                }
                columns[entry->second].tokens.push_back(&row[at]);
                columns[entry->second].rows.push_back(line);
            }
        }
    }
    return columns;
}

Layout layout_of(const Format& format, const std::vector<Rows>& examples) {
    Layout layout{format, {}, std::vector<StepFacts>(format.steps.size())};
    Documents documents;
    documents.reserve(examples.size());
    for (const Rows& rows : examples) documents.push_back(read_as(format, rows).value());
    if (format.blocks.kind != Length::Kind::one) {
        layout.measures.push_back({Of::blocks, format.blocks, format.block_begin});
    }
    for (std::size_t step = 0; step < format.steps.size(); ++step) {
        if (format.steps[step].kind != Length::Kind::one) {
            layout.measures.push_back({Of::rows, format.steps[step], step});
        }
        find_measures(layout, documents, step);
        find_list(layout, documents, step);
    }
    std::vector<std::vector<Column>> columns;
    for (Document& document : documents) {
        for (const Column& column : columns.emplace_back(columns_of(layout, document))) {
            note_tokens(layout.fields[column.field], column);
        }
    }
    for (const Measure& measure : layout.measures) {
        const Slot count = measure.length.count;
        // A short number has as many digits as some count only by chance.
        FieldFacts* measured = measure.of == Of::letters
                                   ? &layout.fields[{measure.step, "", measure.column}]
                                   : nullptr;
        if (measured != nullptr && std::ranges::any_of(measured->words, [](const auto& word) {
                return word.size() > 2;
            })) {
            measured->is_number = false;
        }
        if (measure.length.kind == Length::Kind::counted) {
            layout.fields[{count.step, "", count.column}].is_count = true;
        }
    }
    for (std::size_t step = 0; step < format.steps.size(); ++step) {
        if (layout.steps[step].has_own_length) {
            layout.fields[{step, "", layout.steps[step].list_start - 1}].is_count = true;
        }
    }
    for (std::size_t i = 0; i < documents.size(); ++i) {
        for (const Column& column : columns[i]) {
            note_values(layout.fields[column.field], column, documents[i]);
        }
    }
    for (auto& [field, facts] : layout.fields) facts.is_number &= facts.least <= facts.most;
    find_bounds(layout, documents, columns);
    for (std::size_t step = 0; step < format.steps.size(); ++step) {
        find_graph(layout, documents, step);
    }
    return layout;
}

Components::Components(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
}

std::size_t Components::find(std::size_t item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
}

bool Components::join(std::size_t from, std::size_t to) {
    const std::size_t root = find(to);
    const std::size_t other = find(from);
    parents_[other] = root;
    return other != root;
}

bool is_connected(const Layout& layout, Document& document, std::size_t part) {
    const Rows& rows = document[part].rows;
    const Number count =
        layout.number_at(document, *layout.steps[document[part].step].vertices, part);
    if (count < 0 || count > std::ssize(rows) + 1) return false;
    Components components(count + 1);
    const auto vertex = [&](const std::string& token) {
        return std::clamp<Number>(number_of(token).value_or(0), 0, count);
    };
    const auto joins = [&](const Row& row) {
        return row.size() > 1 && components.join(vertex(row[0]), vertex(row[1]));
    };
    return std::ranges::count_if(rows, joins) + 1 >= count;
}

}  // namespace grader::vary
