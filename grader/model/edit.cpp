#include "grader/model/edit.h"

#include <array>
#include <numeric>
#include <set>

#include "grader/model/rules.h"

namespace grader::model {
namespace {

// For each item of the selection, the new place of the item that stands for it. -1 if it has none.
std::vector<Number> new_places(const Model& model, const Data& data, const Selection& selection) {
    const std::vector<std::uint8_t>& copies = selection.copies;
    Components merged(copies.size());
    const auto join = [&](Number a, Number b) {
        if (std::min(a, b) < 0 || std::max(a, b) >= copies.size()) return;
        if (copies[merged.find(a)] > 0) std::swap(a, b);
        if (copies[merged.find(a)] == 0) merged.join(a, b);
    };
    for (Id id = 0; id < model.fields.size() && selection.indices == Indices::merged; ++id) {
        const auto edges = model.fields[id].is_repeat() ? model.edges_in(id) : std::nullopt;
        if (!edges || edges->vertices != selection.size) continue;
        for_each_value(model, data, edges->from, [&](std::size_t i, const Cursor& at) {
            if (at.next[selection.size] != selection.index + 1) return;
            join(data.at(edges->from, i) - edges->base, data.at(edges->to, i) - edges->base);
        });
        break;
    }
    std::vector<Number> ranks(copies.size() + 1);
    std::inclusive_scan(copies.begin(), copies.end(), ranks.begin() + 1, std::plus(), Number{0});
    std::vector<Number> places;
    for (std::size_t item = 0; item < copies.size(); ++item) {
        const bool is_gone = copies[item] == 0 && selection.indices == Indices::dropped;
        places.push_back(
            is_gone ? -1
                    : std::max<Number>(0, std::min(ranks[merged.find(item)], ranks.back() - 1)));
    }
    return places;
}

// Walks the old input, and writes the new one.
struct Copier {
    const Model& model;
    const Data& old;
    const Selection& selection;
    // How many more values and letters may be written.
    Number room;
    // By field: whether its values are indices of the selected items.
    std::vector<bool> is_index;
    // Only where they are needed, since they weigh several times what the input does.
    const std::vector<Number> places = std::ranges::count(is_index, true) > 0
                                           ? new_places(model, old, selection)
                                           : std::vector<Number>();
    Data data{model};
    Cursor from{model};
    std::vector<Number> latest = std::vector<Number>(model.fields.size());
    bool is_selected(Id id) const {
        return id == selection.size && from.next[id] == selection.index + 1;
    }

    Number moved(Id id, Number value) const {
        const int base = model.fields[id].least.value > 0 ? 1 : 0;
        const bool moves = is_index[id] && is_selected(selection.size) && value >= base &&
                           value - base < places.size();
        return moves ? places[value - base] + base : value;
    }

    // Leaves out the edges that have lost an end, or have become loops or twins.
    void drop_edges(Id id, const Edges& edges, std::vector<std::int64_t>& copies) {
        std::set<std::pair<Number, Number>> taken;
        const bool is_simple = model.rule(Rule::Kind::simple, edges.from) != nullptr;
        for (std::size_t i = 0; i < copies.size(); ++i) {
            const Number a = old.at(edges.from, from.next[edges.from] + i);
            const Number b = old.at(edges.to, from.next[edges.to] + i);
            const auto [low, high] = std::minmax({moved(edges.from, a), moved(edges.to, b)});
            copies[i] = low >= edges.base && (low != high || a == b) &&
                                (!is_simple || taken.emplace(low, high).second)
                            ? 1
                            : 0;
        }
        const std::optional<Formula>& count = model.fields[id].length;
        if (!count || !count->is_offset() || count->a == selection.size ||
            !model.fields[count->a].is_number()) {
            return;
        }
        const Number kept = std::accumulate(copies.begin(), copies.end(), Number{0});
        // A list of queries must not run empty.
        if (kept < model.fields[count->a].least.value) return std::ranges::fill(copies, 1), void();
        latest[count->a] = data.numbers[count->a].back() = kept - count->plus;
    }

    // How often each round of a repeat, or each letter of a word, is copied.
    std::vector<std::int64_t> copies_of(Id id, std::size_t count) {
        const std::optional<Formula>& length = model.fields[id].length;
        std::vector<std::int64_t> copies(count, 1);
        const bool is_counted = length && length->is_offset() && is_selected(length->a);
        for (std::size_t i = 0; (is_counted || is_selected(id)) && i < count; ++i) {
            const std::size_t item = i + selection.copies.size() - count;
            if (item < selection.copies.size()) copies[i] = selection.copies[item];
        }
        if (model.fields[id].is_repeat() && selection.indices >= Indices::merged &&
            is_selected(selection.size)) {
            const auto edges = model.edges_in(id);
            if (edges && edges->vertices == selection.size) drop_edges(id, *edges, copies);
        }
        if (!length || count == 0) return copies;
        Number lacking =
            length->value(latest) - std::accumulate(copies.begin(), copies.end(), Number{0});
        for (std::size_t i = count; i > 0 && lacking != 0; --i) {
            const Number change = std::min(std::max<Number>(lacking, -copies[i - 1]), room + 1);
            copies[i - 1] += change;
            lacking -= change;
        }
        return copies;
    }

    void copy_repeat(const Node& node, std::size_t count) {
        const std::vector<std::int64_t> copies = copies_of(node.field, count);
        const std::size_t own = data.numbers[node.field].size();
        data.numbers[node.field].push_back(0);
        for (const Number times : copies) {
            const std::vector<std::size_t> start =
                times > 1 ? from.next : std::vector<std::size_t>();
            if (times == 0) walk(node.children, old, from, [](const Node&, const Cursor&) {});
            for (Number i = 0; i < times && room >= 0; ++i) {
                if (i > 0) from.next = start;
                latest[node.field] = data.numbers[node.field][own]++;
                copy(node.children);
            }
        }
    }

    void copy(const Nodes& nodes) {
        for (const Node& node : nodes) {
            const Id id = node.field;
            if (--room < 0 || id == none) continue;
            const std::size_t index = from.next[id]++;
            if (model.fields[id].is_number()) {
                const Number value = is_selected(id)
                                         ? std::accumulate(selection.copies.begin(),
                                                           selection.copies.end(), Number{0})
                                         : moved(id, old.at(id, index));
                latest[id] = data.numbers[id].emplace_back(value);
            } else if (node.kind == Node::Kind::repeat) {
                copy_repeat(node, old.at(id, index));
            } else if (const std::string& word = old.words[id][index];
                       node.kind == Node::Kind::choice) {
                copy(branch_of(node, data.words[id].emplace_back(word))->children);
            } else {
                std::string& own = data.words[id].emplace_back();
                const std::vector<std::int64_t> copies = copies_of(id, word.size());
                for (std::size_t i = 0; i < word.size(); ++i) own.append(copies[i], word[i]);
                room -= own.size() / 8;
            }
        }
    }
};

// A permutation that has lost items is one again.
void close_gaps(const Model& model, Data& data, Id id) {
    const Id home = model.fields[id].home;
    const std::optional<Formula>& count = model.fields[home].length;
    if (!count || *count != Formula{model.indexed_by(id)}) return;
    auto begin = data.numbers[id].begin();
    for (const Number rounds : data.numbers[home]) {
        std::vector<Number*> order;
        for (; order.size() < rounds; ++begin) order.push_back(&*begin);
        std::ranges::stable_sort(order, {}, [](const Number* value) { return *value; });
        Number next = model.fields[id].least.value > 0 ? 1 : 0;
        for (Number* value : order) *value = next++;
    }
}

void edit_word(const Field& field, std::string& word, Chance& chance) {
    const std::size_t stem = word.find_last_not_of("0123456789") + 1;
    if (const auto end = number_of(word.substr(stem)); end && !field.length && chance.one_in(2)) {
        word = word.substr(0, stem) + token_of(chance.between(*end - 2, *end + 4));
    } else if (!field.length && !field.seen.empty() && chance.one_in(3)) {
        word = chance.among(field.seen);
    } else if (word.size() > 1 && chance.one_in(4)) {
        const std::size_t at = chance.below(word.size() - 1);
        std::swap(word[at], word[at + 1]);
    } else if (!word.empty()) {
        char& letter = chance.among(word);
        char other = chance.among(field.letters);
        std::swap(letter, chance.one_in(3) ? chance.among(word) : other);
    }
}

void edit_number(const Field& field, std::vector<Number>& values, Chance& chance) {
    Number& value = chance.among(values);
    const Number least = field.least.value;
    const Number most = field.most.value;
    if (chance.one_in(6)) return std::swap(value, chance.among(values));
    const std::array choices{value + 1,
                             value - 1,
                             chance.among(values),
                             Number{0},
                             least,
                             most,
                             chance.between(least, most),
                             value + chance.between(-9, 9),
                             chance.between(least, value)};
    value = std::clamp(chance.among(choices), least, most);
}

}  // namespace

std::optional<Data> with_items(const Model& model, const Data& data, const Selection& selection,
                               std::size_t most_values) {
    std::vector<bool> moves;
    std::vector<Id> permutations;
    for (Id id = 0; id < model.fields.size(); ++id) {
        const bool is_index =
            selection.indices != Indices::untouched && model.indexed_by(id) == selection.size;
        const Rule* distinct = model.rule(Rule::Kind::distinct, id);
        const bool is_permutation = is_index && distinct != nullptr && distinct->other == none &&
                                    !model.edges_in(model.fields[id].home);
        if (is_permutation) permutations.push_back(id);
        // An index of an earlier round, such as a parent, moves too, and so does a root in the
        // head.
        const bool is_related = selection.indices != Indices::untouched && !model.is_count(id) &&
                                std::ranges::any_of(model.rules, [&](const Rule& rule) {
                                    return rule.field == id && rule.kind == Rule::Kind::at_most &&
                                           rule.bound.is_offset() && rule.bound.a == selection.size;
                                });
        moves.push_back((is_index || is_related) && !is_permutation);
    }
    Copier copier{model, data, selection, 2 * Number(most_values), std::move(moves)};
    copier.copy(model.nodes);
    if (copier.room < 0) return std::nullopt;
    for (const Id id : permutations) close_gaps(model, copier.data, id);
    return std::move(copier.data);
}

void edit(const Model& model, Data& data, Chance& chance) {
    const Id id = chance.below(model.fields.size());
    const Field& field = model.fields[id];
    if (data.count(id) == 0 || is_tag(model.nodes, id)) return;
    const std::size_t index = chance.below(data.count(id));
    const Number size = data.at(id, index);
    const bool has_items = field.is_number() ? model.is_size(id) && size <= most_tokens
                                             : !field.length && chance.one_in(2);
    if (has_items && size > 0) {
        Selection selection{id, index, std::vector<std::uint8_t>(size, 1),
                            static_cast<Indices>(chance.below(3))};
        const std::uint8_t copies = chance.one_in(2) ? 0 : 2;
        do {
            chance.among(selection.copies) = copies;
        } while (chance.one_in(2));
        data = with_items(model, data, selection, 100'000).value_or(data);
    } else if (field.is_word()) {
        edit_word(field, data.words[id][index], chance);
    } else if (field.is_number() && !model.is_count(id)) {
        edit_number(field, data.numbers[id], chance);
    }
}

}  // namespace grader::model
