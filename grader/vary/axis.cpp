#include "grader/vary/axis.h"

#include <algorithm>
#include <span>

namespace grader::vary {

namespace {

using Items = std::vector<std::size_t>;

// More lists and words than this are left to the axes around them.
constexpr std::size_t most_lone_axes = 40;
// No token holds a line break, so this marks one that is to go.
constexpr const char* doomed = "\n";

std::ptrdiff_t weight(char) {
    return 1;
}

std::ptrdiff_t weight(const std::string& token) {
    return std::ssize(token) + 1;
}

std::ptrdiff_t weight(const Row& row) {
    std::ptrdiff_t sum = row.empty() ? 1 : 0;
    for (const std::string& token : row) sum += weight(token);
    return sum;
}

std::ptrdiff_t weight(const Part& part) {
    std::ptrdiff_t sum = 0;
    for (const Row& row : part.rows) sum += weight(row);
    return sum;
}

// With n - 1 elements for n items, the first item has none. With n + 1, the first element stays.
// What it adds is taken from `room`, in bytes, and it gives up once that is negative.
template <typename Sequence>
void choose(Sequence& sequence, std::size_t start, std::size_t stride, int plus, const Items& items,
            std::ptrdiff_t& room) {
    start = std::min(start + std::max(plus, 0), sequence.size());
    const std::size_t count = (sequence.size() - start) / stride;
    if (count == 0 || room < 0) return;
    for (std::size_t i = start; i < sequence.size(); ++i) room += weight(sequence[i]);
    Sequence chosen(sequence.begin(), sequence.begin() + start);
    for (std::size_t i = plus < 0 ? 1 : 0; i < items.size(); ++i) {
        const std::size_t item = std::min(items[i] - (plus < 0 && items[i] > 0 ? 1 : 0), count - 1);
        const auto first = sequence.begin() + start + item * stride;
        for (std::size_t j = 0; j < stride; ++j) room -= weight(first[j]);
        if (room < 0) return;
        chosen.insert(chosen.end(), first, first + stride);
    }
    sequence = std::move(chosen);
}

void choose_blocks(const Format& format, Document& document, const Items& items,
                   std::ptrdiff_t& room) {
    const auto tail =
        document.end() - static_cast<std::ptrdiff_t>(format.steps.size() - format.block_end);
    const Document end(tail, document.end());
    document.erase(tail, document.end());
    choose(document, format.block_begin, format.block_end - format.block_begin, 0, items, room);
    document.insert(document.end(), end.begin(), end.end());
}

void choose_in_part(Rows& rows, const Measure& measure, std::size_t only_row, const Items& items,
                    std::ptrdiff_t& room) {
    const Length& length = measure.length;
    if (measure.of == Measure::Of::rows) {
        return choose(rows, 0, length.times, length.plus, items, room);
    }
    for (Row& row : only_row == nowhere ? std::span(rows) : std::span(rows).subspan(only_row, 1)) {
        if (measure.of == Measure::Of::tokens) {
            choose(row, measure.column, length.times, length.plus, items, room);
        } else if (measure.column < row.size()) {
            choose(row[measure.column], 0, 1, length.plus, items, room);
        }
    }
}

void add_lone_axes(const Layout& layout, Document& document, std::vector<Axis>& axes) {
    const std::size_t most = axes.size() + most_lone_axes;
    const auto is_measured = [&](Measure::Of of, std::size_t step) {
        return std::ranges::any_of(layout.measures, [&](const Measure& each) {
            return each.of == of && each.step == step;
        });
    };
    for (const Column& column : columns_of(layout, document)) {
        const auto& [step, kind, position] = column.field;
        const StepFacts& facts = layout.steps[step];
        const Rows& rows = document[column.part].rows;
        if (axes.size() >= most) return;
        if (position == facts.list_start && !is_measured(Measure::Of::tokens, step)) {
            const Measure list{Measure::Of::tokens,
                               {Length::Kind::open, {}, static_cast<int>(facts.stride)},
                               step,
                               position};
            axes.push_back({{{list, column.part}}, column.tokens.size(), column.rows[0]});
        }
        if (layout.facts_of(column.field).is_number || is_measured(Measure::Of::letters, step)) {
            continue;
        }
        const auto word = [&, step = step](std::size_t at) {
            return std::pair(Measure{Measure::Of::letters, {Length::Kind::open}, step, at},
                             column.part);
        };
        const auto is_as_long = [&](const std::string* token) {
            return token->size() == column.tokens[0]->size();
        };
        if (rows.size() > 1 && std::ranges::all_of(column.tokens, is_as_long)) {
            axes.push_back({{word(position)}, column.tokens[0]->size()});
        }
        for (std::size_t i = 0; i < column.tokens.size() && axes.size() < most; ++i) {
            axes.push_back({{word(column.tokens[i] - rows[column.rows[i]].data())},
                            column.tokens[i]->size(),
                            column.rows[i]});
        }
    }
}

// Gives the indices of one axis their new values, before its items are chosen.
struct Renumbering {
    const Layout& layout;
    Document& document;
    const Axis& axis;
    Indices mode;
    const Slot count = axis.measures[0].first.length.count;
    const std::size_t home = layout.part_of(document, count.step, axis.measures[0].second);
    std::vector<Column> columns;
    // By old place. `nowhere` for an item that is cut.
    Items places = Items(axis.size, nowhere);
    Components merged{axis.size};

    std::size_t item_of(const Column& column, std::size_t i) const {
        const Number item = number_of(*column.tokens[i]).value_or(-1) - base_of(column);
        return item >= 0 && item < static_cast<Number>(axis.size) ? item : nowhere;
    }

    // The two ends of an edge count from the same number, though only one may show it.
    Number base_of(const Column& column) const {
        const FieldFacts& facts = layout.facts_of(column.field);
        if (!is_edge_list(column.part)) return facts.reaches_bound ? 1 : 0;
        return std::min(layout.facts_of({column.field.step, "", 0}).base(),
                        layout.facts_of({column.field.step, "", 1}).base());
    }

    bool is_edge_list(std::size_t part) const {
        return layout.steps[document[part].step].vertices == count;
    }

    void merge_cut_items() {
        const auto merge = [&](std::size_t from, std::size_t to) {
            if (from < axis.size && to < axis.size && places[merged.find(from)] == nowhere) {
                merged.join(from, to);
            }
        };
        for (std::size_t c = 0; c < columns.size(); ++c) {
            const Column& column = columns[c];
            const std::size_t length = column.tokens.size();
            const bool has_ends = is_edge_list(column.part) && column.field.column == 0 &&
                                  c + 1 < columns.size() && columns[c + 1].rows == column.rows;
            // Otherwise item i points at its parent, or at its successor in a permutation.
            if (!has_ends && length != axis.size && length + 1 != axis.size) continue;
            for (std::size_t i = 0; i < length; ++i) {
                const std::size_t other =
                    has_ends ? item_of(columns[c + 1], i) : i + axis.size - length;
                merge(other, item_of(column, i));
                if (has_ends) merge(item_of(column, i), other);
            }
            return;
        }
    }

    void drop_loops_and_repeats(std::size_t part) const {
        const std::size_t step = document[part].step;
        const bool is_simple = layout.facts_of({step, "", 1}).differs_from_neighbour;
        std::set<std::pair<std::string, std::string>> edges;
        for (Row& row : document[part].rows) {
            if (row.size() < 2) continue;
            const bool is_repeat = !edges.emplace(std::minmax(row[0], row[1])).second;
            if ((row[0] == row[1] && is_simple) ||
                (is_repeat && layout.steps[step].has_distinct_edges)) {
                row[0] = doomed;
            }
            if (layout.facts_of({step, "", 1}).follows_neighbour &&
                number_of(row[0]) > number_of(row[1])) {
                std::swap(row[0], row[1]);
            }
        }
    }

    void renumber(const Items& items) {
        for (Column& column : columns_of(layout, document)) {
            const std::vector<Slot>& within = layout.facts_of(column.field).within;
            const bool is_index = mode == Indices::ranked
                                      ? std::ranges::count(within, count) > 0
                                      : (!within.empty() && within[0] == count) ||
                                            (is_edge_list(column.part) && column.field.column < 2);
            if (is_index && layout.part_of(document, count.step, column.part) == home) {
                columns.push_back(std::move(column));
            }
        }
        for (std::size_t i = items.size(); i-- > 0;) places[items[i]] = i;
        if (mode == Indices::merged) merge_cut_items();
        Items ranks(axis.size + 1, items.empty() ? 0 : items.size() - 1);
        for (std::size_t i = axis.size; i-- > 0;) {
            ranks[i] = places[i] != nowhere ? places[i] : ranks[i + 1];
        }
        for (const Column& column : columns) {
            for (std::size_t i = 0; i < column.tokens.size(); ++i) {
                const std::size_t item = item_of(column, i);
                if (item == nowhere) continue;
                const bool goes = mode == Indices::dropped && places[item] == nowhere;
                *column.tokens[i] =
                    goes
                        ? doomed
                        : token_of(static_cast<Number>(ranks[merged.find(item)]) + base_of(column));
            }
        }
        for (const Column& column : columns) {
            if (mode == Indices::merged && is_edge_list(column.part) && column.field.column == 0) {
                drop_loops_and_repeats(column.part);
            }
        }
    }
};

// Takes out the doomed items of lists, and the other lines with a doomed token.
void sweep(const Layout& layout, Document& document, std::size_t part) {
    const std::size_t step = document[part].step;
    const StepFacts& facts = layout.steps[step];
    Rows& rows = document[part].rows;
    for (Row& row : rows) {
        if (facts.list_start == nowhere || std::erase(row, doomed) == 0 ||
            row.size() < facts.list_start) {
            continue;
        }
        const std::string length = std::to_string((row.size() - facts.list_start) / facts.stride);
        if (facts.has_own_length) row[facts.list_start - 1] = length;
        for (const Measure& measure : layout.measures) {
            std::string* count = measure.of == Measure::Of::tokens && measure.step == step
                                     ? layout.token_at(document, measure.length.count, part)
                                     : nullptr;
            if (count != nullptr) *count = length;
        }
    }
    const auto is_doomed = [](const Row& row) { return std::ranges::count(row, doomed) > 0; };
    if (layout.format.steps[step].kind != Length::Kind::one && std::erase_if(rows, is_doomed) > 0) {
        mend_line_count(layout, document, part);
    }
}

}  // namespace

std::size_t bytes_in(const Row& row) {
    return weight(row);
}

std::size_t bytes_in(const Document& document) {
    std::size_t sum = 0;
    for (const Part& part : document) sum += weight(part);
    return sum;
}

std::vector<Axis> axes_of(const Layout& layout, Document& document) {
    std::vector<Axis> axes;
    std::map<const std::string*, std::size_t> by_count;
    for (std::size_t part = 0; part < document.size(); ++part) {
        for (const Measure& measure : layout.measures) {
            const bool is_blocks = measure.of == Measure::Of::blocks;
            if (measure.step != document[part].step || (is_blocks && part != measure.step)) {
                continue;
            }
            if (measure.length.kind == Length::Kind::open) {
                const Format& format = layout.format;
                const std::size_t size = is_blocks ? 1 + (document.size() - format.steps.size()) /
                                                             (format.block_end - format.block_begin)
                                                   : document[part].rows.size();
                axes.push_back({{{measure, part}}, size});
                continue;
            }
            const Number size = layout.number_at(document, measure.length.count, part);
            // An edit may have changed the number alone, and then it measures nothing.
            if (size < 0 || size > 10'000'000) continue;
            const auto [entry, is_new] = by_count.emplace(
                layout.token_at(document, measure.length.count, part), axes.size());
            if (is_new) axes.push_back({{}, static_cast<std::size_t>(size)});
            axes[entry->second].measures.emplace_back(measure, part);
        }
        // The vertices of a graph may have no list of their own.
        const std::optional<Slot> vertices = layout.steps[document[part].step].vertices;
        const Number size = vertices ? layout.number_at(document, *vertices, part) : 0;
        if (size > 0 && size <= 1'000'000 &&
            by_count.emplace(layout.token_at(document, *vertices, part), axes.size()).second) {
            const Measure nothing{Measure::Of::letters,
                                  {Length::Kind::counted, *vertices},
                                  document[part].step,
                                  nowhere};
            axes.push_back({{{nothing, part}}, static_cast<std::size_t>(size)});
        }
    }
    add_lone_axes(layout, document, axes);
    return axes;
}

bool has_indices(const Layout& layout, const Axis& axis) {
    const Length& length = axis.measures[0].first.length;
    return length.kind == Length::Kind::counted &&
           std::ranges::any_of(layout.fields, [&](const auto& field) {
               return std::ranges::count(field.second.within, length.count) > 0;
           });
}

void mend_line_count(const Layout& layout, Document& document, std::size_t part) {
    const Length& length = layout.format.steps[document[part].step];
    if (length.kind != Length::Kind::counted) return;
    if (std::string* count = layout.token_at(document, length.count, part)) {
        *count = token_of((std::ssize(document[part].rows) - length.plus) / length.times);
    }
}

Document with_items(const Layout& layout, const Document& original, const Axis& axis,
                    const Items& items, Indices indices) {
    Document document = original;
    auto room = static_cast<std::ptrdiff_t>(most_grown_bytes -
                                            std::min(most_grown_bytes, bytes_in(original)));
    const auto& [first, first_part] = axis.measures[0];
    if (!has_indices(layout, axis)) indices = Indices::untouched;
    if (indices != Indices::untouched) Renumbering{layout, document, axis, indices}.renumber(items);
    const bool is_counted = first.length.kind == Length::Kind::counted;
    if (std::string* count =
            is_counted ? layout.token_at(document, first.length.count, first_part) : nullptr) {
        *count = std::to_string(items.size());
    }
    bool has_blocks = false;
    for (const auto& [measure, part] : axis.measures) {
        const StepFacts& facts = layout.steps[measure.step];
        Rows& rows = document[part].rows;
        // The lines of a tree are not its vertices: those that go have been marked.
        const bool is_tree = measure.of == Measure::Of::rows &&
                             facts.vertices == measure.length.count && measure.length.plus < 0;
        has_blocks |= measure.of == Measure::Of::blocks;
        if (measure.of == Measure::Of::blocks ||
            (is_tree && indices >= Indices::merged && items.size() < axis.size)) {
            continue;
        }
        choose_in_part(rows, measure, axis.row, items, room);
        if (facts.has_own_length && axis.row != nowhere && measure.of == Measure::Of::tokens) {
            rows[axis.row][facts.list_start - 1] = std::to_string(items.size());
        }
    }
    if (has_blocks) choose_blocks(layout.format, document, items, room);
    if (room < 0) return original;
    for (std::size_t part = 0; indices >= Indices::merged && part < document.size(); ++part) {
        sweep(layout, document, part);
    }
    return document;
}

}  // namespace grader::vary
