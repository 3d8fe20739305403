#include "grader/model/rules.h"

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "grader/os/interrupt.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;
using Pairs = std::vector<std::pair<Number, Number>>;

constexpr std::size_t most_seen_tokens = 30;
// How many earlier fields a field is compared with.
constexpr std::size_t most_related = 8;

bool has_repeats(auto values) {
    std::ranges::sort(values);
    return std::ranges::adjacent_find(values) != values.end();
}

bool is_like(const std::string& word, const std::vector<std::string>& seen) {
    const auto class_of = [](unsigned char letter) {
        return std::isdigit(letter)   ? '0'
               : std::islower(letter) ? 'a'
               : std::isupper(letter) ? 'A'
                                      : letter;
    };
    return std::ranges::equal(word, seen.front(), {}, class_of, class_of);
}

// The vertices are numbered from 0.
bool is_acyclic(const Pairs& edges, std::size_t vertices) {
    std::vector<std::vector<std::size_t>> after(vertices);
    std::vector<std::size_t> waiting(vertices);
    for (const auto& [from, to] : edges) ++waiting[after[from].emplace_back(to)];
    std::vector<std::size_t> ready;
    for (std::size_t vertex = 0; vertex < vertices; ++vertex) {
        if (waiting[vertex] == 0) ready.push_back(vertex);
    }
    for (std::size_t i = 0; i < ready.size(); ++i) {
        for (const std::size_t next : after[ready[i]]) {
            if (--waiting[next] == 0) ready.push_back(next);
        }
    }
    return ready.size() == vertices;
}

bool holds_of_edges(const Rule& rule, Pairs edges, Number vertices) {
    if (rule.kind == Kind::distinct) return !has_repeats(edges);
    if (vertices < 0 || vertices > most_tokens) return rule.kind != Kind::connected;
    Components parts(vertices);
    Number count = vertices;
    for (auto& edge : edges) {
        const Number from = edge.first - rule.symbol;
        const Number to = edge.second - rule.symbol;
        if (std::min(from, to) < 0 || std::max(from, to) >= vertices) return false;
        if (parts.join(from, to)) --count;
        edge = rule.kind == Kind::simple && from > to ? std::pair(to, from) : std::pair(from, to);
    }
    if (rule.kind == Kind::simple) return !has_repeats(edges);
    return rule.kind == Kind::connected ? count <= 1 : is_acyclic(edges, vertices);
}

// Of the field's values from `begin` to `end`, which one run of a repeat holds.
bool holds_of_run(const Rule& rule, const Data& data, std::size_t begin, std::size_t end,
                  Number rounds, Number bound) {
    std::vector<Number> values;
    if (const auto& words = data.words[rule.field]; words.empty()) {
        values.assign(data.numbers[rule.field].begin() + begin,
                      data.numbers[rule.field].begin() + end);
    } else if (rule.kind == Kind::distinct) {
        return !has_repeats(std::vector(words.begin() + begin, words.begin() + end));
    } else {
        for (std::size_t i = begin; i < end; ++i) {
            values.insert(values.end(), words[i].begin(), words[i].end());
        }
    }
    if (rule.kind == Kind::ascending) return std::ranges::is_sorted(values);
    if (rule.kind == Kind::descending) return std::ranges::is_sorted(values, std::greater());
    if (rule.kind == Kind::occurs) return std::ranges::count(values, rule.symbol) == bound;
    if (rule.kind == Kind::symmetric || rule.kind == Kind::diagonal) {
        if (values.size() != rounds * rounds) return false;
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Number mirrored = values[i % rounds * rounds + i / rounds];
            if (rule.kind == Kind::symmetric ? values[i] != mirrored
                                             : i % (rounds + 1) == 0 && values[i] != rule.symbol) {
                return false;
            }
        }
        return true;
    }
    if (rule.other == none) return !has_repeats(values);
    Pairs edges;
    for (std::size_t i = begin; i < end; ++i) {
        edges.emplace_back(data.at(rule.field, i), data.at(rule.other, i));
    }
    return holds_of_edges(rule, std::move(edges), bound);
}

bool holds_of_value(const Field& field, const Rule& rule, const Data& data, std::size_t index,
                    Number bound) {
    const Number value = data.at(rule.field, index);
    switch (rule.kind) {
        case Kind::at_most:
            return value <= bound;
        case Kind::at_least:
            return value >= bound;
        case Kind::differs:
            return value != bound;
        case Kind::parity:
            return (value - bound) % 2 == 0;
        case Kind::alike:
            return is_like(data.words[rule.field][index], field.seen);
        case Kind::no_leading_zero:
            return value < 2 || data.words[rule.field][index][0] != '0';
        default:
            return std::ranges::count(field.seen, field.is_word()
                                                      ? data.words[rule.field][index]
                                                      : token_of(value, field.places)) > 0;
    }
}

// The numbers and rounds that have a value wherever the field has one, the nearest first.
std::vector<Id> visible_from(const Model& model, Id id) {
    std::vector<Id> visible;
    const Id home = model.fields[id].home;
    // An optional field sees only those of its own branch, which lie right before it.
    const std::function<bool(const Nodes&)> find = [&](const Nodes& nodes) {
        const std::size_t before = visible.size();
        for (const Node& node : nodes) {
            if (node.field == id) return true;
            if (node.field != none && !model.fields[node.field].is_word()) {
                visible.push_back(node.field);
            }
            if (find(node.children)) return true;
            if (node.kind == Node::Kind::repeat) visible.pop_back();
        }
        visible.resize(before);
        return false;
    };
    find(model.nodes);
    std::erase_if(visible, [&](Id other) {
        return model.fields[other].is_repeat()
                   ? other != home
                   : model.fields[other].places != model.fields[id].places;
    });
    std::ranges::reverse(visible);
    visible.resize(std::min(visible.size(), most_related));
    // A sample often has as many edges as vertices. The first size that fits is taken for the
    // vertices, so the pairs' own count comes last.
    if (home != none && std::ranges::count(model.fields, home, &Field::home) > 1) {
        std::stable_partition(visible.begin(), visible.end(), [&](Id other) {
            return model.fields[home].length != Formula{other};
        });
    }
    return visible;
}

void propose_for_number(const Model& model, Id id, std::vector<Rule>& rules) {
    const Field& field = model.fields[id];
    const auto propose = [&](Kind kind, Formula bound) { rules.push_back({kind, id, bound}); };
    Id last_count = none;
    for (const Id other : visible_from(model, id)) {
        const bool is_beside = model.fields[other].home == field.home;
        for (const int plus : {-1, 0, 1}) {
            if (plus < 1 || model.fields[other].is_repeat()) propose(Kind::at_most, {other, plus});
            if (is_beside && (plus > -1 || model.is_count(id))) {
                propose(Kind::at_least, {other, plus});
            }
        }
        if (field.least.value < 0 && model.fields[other].is_number()) {
            propose(Kind::at_least, {other, 0, -1});
        }
        if (!is_beside) continue;
        propose(Kind::differs, {other});
        if (model.is_count(id)) propose(Kind::at_most, {other, 0, 1, Formula::Form::pairs});
        if (last_count != none &&
            (model.is_count(id) || (model.is_count(other) && model.is_count(last_count)))) {
            propose(Kind::at_most, {other, 0, 1, Formula::Form::product, last_count});
        }
        last_count = other;
    }
    for (const int remainder : {0, 1}) propose(Kind::parity, {.plus = remainder});
    if (!field.seen.empty() && field.seen.size() <= 6 &&
        field.most.value - field.least.value >= field.seen.size()) {
        propose(Kind::among, {});
    }
}

// For a field that has a value in every round of its repeat.
void propose_for_run(const Model& model, Id id, const Data& example, std::vector<Rule>& rules) {
    const Field& field = model.fields[id];
    rules.push_back({Kind::distinct, id});
    const Field& home = model.fields[field.home];
    const bool is_cell =
        field.is_number() && home.home != none && home.length &&
        !model.counts_tests(model.fields[home.home].length.value_or(Formula{home.home}).a);
    if (field.is_word() || is_cell) {
        const Id grid = is_cell ? home.home : field.home;
        std::set<Number> symbols(field.letters.begin(), field.letters.end());
        for (const std::string& token : is_cell ? field.seen : std::vector<std::string>()) {
            symbols.insert(*number_of(token, field.places));
        }
        for (const Number symbol :
             symbols.size() <= 8 && symbols.size() > 1 ? symbols : std::set<Number>()) {
            for (const int times : {1, 2}) {
                rules.push_back({Kind::occurs, id, {.plus = times}, grid, symbol});
            }
        }
        if (is_cell && example.count(id) > 0) {
            rules.push_back({Kind::symmetric, id, {}, grid});
            rules.push_back({Kind::diagonal, id, {}, grid, example.at(id, 0)});
        }
    }
    if (field.is_word()) return;
    rules.insert(rules.end(), {{Kind::ascending, id}, {Kind::descending, id}});
    const Field& next = model.fields[std::min(id + 1, model.fields.size() - 1)];
    if (&next == &field || next.home != field.home || !next.is_number()) return;
    rules.push_back({Kind::distinct, id, {}, id + 1});
    const Number base = std::min(field.least.value, next.least.value) > 0 ? 1 : 0;
    for (const Id other : visible_from(model, id)) {
        if (model.fields[other].home == field.home || model.fields[other].is_repeat()) continue;
        for (const Kind kind : {Kind::simple, Kind::connected, Kind::acyclic}) {
            rules.push_back({kind, id, {other}, id + 1, base});
        }
    }
}

void note_tokens(Field& field, Id id, const std::vector<Data>& examples) {
    std::set<std::string> seen;
    std::map<char, long> letters;
    for (const Data& data : examples) {
        for (std::size_t i = 0; i < data.count(id) && seen.size() <= most_seen_tokens; ++i) {
            seen.insert(field.is_word() ? data.words[id][i]
                                        : token_of(data.at(id, i), field.places));
        }
        for (const std::string& word : data.words[id]) {
            for (const char letter : word) ++letters[letter];
        }
    }
    if (seen.size() <= most_seen_tokens) field.seen.assign(seen.begin(), seen.end());
    for (const auto& [letter, count] : letters) field.letters += letter;
    std::ranges::stable_sort(field.letters, {}, [&](char letter) { return -letters[letter]; });
}

void widen(Model& model, const Data& data) {
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        for (std::size_t i = 0; i < data.count(id); ++i) {
            const Number value = data.at(id, i);
            if (value < field.least.value) field.least = {value};
            if (value > field.most.value) field.most = {value};
        }
    }
}

bool follows_from_ranges(const Model& model, const Rule& rule, bool trusts_guesses) {
    const Field& field = model.fields[rule.field];
    bool is_sure = true;
    const auto end_of = [&](const Bound& bound) {
        return (is_sure &= trusts_guesses || bound.basis != Basis::seen, bound.value);
    };
    const auto bound_at = [&](bool greatest) {
        std::vector<Number> ends(model.fields.size());
        for (const Id id : {rule.bound.a, rule.bound.b}) {
            if (id != none && (greatest || model.fields[id].is_number())) {
                ends[id] = end_of(greatest ? model.fields[id].most : model.fields[id].least);
            }
        }
        return rule.bound.value(ends);
    };
    const auto is_above = [&](int gap) {
        return (is_sure = true, end_of(field.least) >= bound_at(true) + gap) && is_sure;
    };
    const auto is_below = [&](int gap) {
        return (is_sure = true, end_of(field.most) + gap <= bound_at(false)) && is_sure;
    };
    if (rule.kind == Kind::at_most) return is_below(0);
    if (rule.kind == Kind::at_least) {
        return rule.bound.times > 0 ? is_above(0)
                                    : end_of(field.least) >= bound_at(false) && is_sure;
    }
    if (rule.kind == Kind::differs) return is_below(1) || is_above(1);
    const bool is_of_order =
        rule.kind == Kind::parity || rule.kind == Kind::ascending || rule.kind == Kind::descending;
    return is_of_order && end_of(field.least) == end_of(field.most) && is_sure;
}

bool follows_from(const Model& model, const Rule& rule, const Rule& other) {
    if (rule.kind == Kind::distinct && rule.other != none) {
        return (other.kind == Kind::simple && other.field == rule.field) ||
               (other.kind == Kind::distinct && other.other == none &&
                (other.field == rule.field || other.field == rule.other));
    }
    if (other.field != rule.field || rule.kind > Kind::differs || other.kind > Kind::at_least ||
        !other.bound.is_offset()) {
        return false;
    }
    if (rule.bound.form == Formula::Form::product) {
        return other.kind == Kind::at_most && other.bound.plus <= 0 &&
               rule.bound.uses(other.bound.a) &&
               std::min(model.fields[rule.bound.a].least.value,
                        model.fields[rule.bound.b].least.value) > 0;
    }
    const Number tighter =
        (other.bound.plus - rule.bound.plus) * (other.kind == Kind::at_most ? -1 : 1);
    return rule.bound.is_offset() && other.bound.a == rule.bound.a && tighter > 0 &&
           (other.kind == rule.kind || rule.kind == Kind::differs);
}

bool follows_from_tree(const Model& model, const Rule& rule) {
    const bool is_of_pair = rule.kind == Kind::simple || rule.kind == Kind::acyclic ||
                            (rule.kind == Kind::distinct && rule.other != none);
    const Id from = is_of_pair                                                     ? rule.field
                    : rule.kind == Kind::differs && rule.bound.a + 1 == rule.field ? rule.bound.a
                                                                                   : none;
    const Rule* joins = model.rule(Kind::connected, from);
    return joins != nullptr &&
           model.fields[model.fields[from].home].length == Formula{joins->bound.a, -1};
}

}  // namespace

void drop_implied(Model& model, bool for_people) {
    const Model all = model;
    model.rules.clear();
    std::ranges::copy_if(all.rules, std::back_inserter(model.rules), [&](const Rule& rule) {
        return !follows_from_ranges(all, rule, for_people) &&
               !(for_people && follows_from_tree(all, rule)) &&
               std::ranges::none_of(all.rules, [&](const Rule& other) {
                   return (for_people || other.basis != Basis::seen) &&
                          follows_from(all, rule, other);
               });
    });
}

std::size_t Components::find(std::size_t item) {
    std::size_t root = item;
    while (parents_[root] != none) root = parents_[root];
    while (item != root) item = std::exchange(parents_[item], root);
    return root;
}

bool Components::join(std::size_t from, std::size_t to) {
    from = find(from);
    to = find(to);
    if (from != to) parents_[from] = to;
    return from != to;
}

bool holds(const Model& model, const Rule& rule, const Data& data) {
    const Field& field = model.fields[rule.field];
    bool does = true;
    if (rule.kind == Kind::total) {
        Number total = 0;
        for (std::size_t i = 0; i < data.count(rule.field); ++i) total += data.at(rule.field, i);
        return total <= rule.bound.plus;
    }
    if (rule.kind < Kind::ascending) {
        for_each_value(model, data, rule.field, [&](std::size_t index, const Cursor& at) {
            does = does && holds_of_value(field, rule, data, index, rule.bound.value(at.latest));
        });
        return does;
    }
    // A run's values end where those of the next one begin.
    const Id repeat = rule.kind < Kind::symmetric ? field.home : rule.other;
    std::vector<std::pair<std::size_t, Number>> runs;
    for_each_value(model, data, repeat, [&](std::size_t, const Cursor& at) {
        runs.emplace_back(at.next[rule.field], rule.bound.value(at.latest));
    });
    for (std::size_t i = 0; i < runs.size() && does; ++i) {
        const std::size_t end = i + 1 < runs.size() ? runs[i + 1].first : data.count(rule.field);
        does = holds_of_run(rule, data, runs[i].first, end, data.at(repeat, i), runs[i].second);
    }
    return does;
}

void absorb(Model& model, const Data& data) {
    throw_if_interrupted();
    std::vector<Rule> kept = model.rules;
    std::erase_if(kept, [&](const Rule& rule) { return !holds(model, rule, data); });
    model.rules = std::move(kept);
    widen(model, data);
    for (Id id = 0; id < model.fields.size(); ++id) {
        std::string& letters = model.fields[id].letters;
        for (const std::string& word : data.words[id]) {
            for (std::size_t at = 0;
                 (at = word.find_first_not_of(letters, at)) != std::string::npos;) {
                letters += word[at];
            }
        }
    }
}

bool obeys(const Model& model, const Data& data) {
    for (Id id = 0; id < model.fields.size(); ++id) {
        const Field& field = model.fields[id];
        for (std::size_t i = 0; i < data.count(id) && !field.length; ++i) {
            if (data.at(id, i) < field.least.value || data.at(id, i) > field.most.value) {
                return false;
            }
        }
        for (const std::string& word : data.words[id]) {
            if (word.find_first_not_of(field.letters) != word.npos) return false;
        }
    }
    return std::ranges::all_of(model.rules,
                               [&](const Rule& rule) { return holds(model, rule, data); });
}

Model with_facts(Model model, const std::vector<Data>& examples) {
    for (const Data& data : examples) widen(model, data);
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        if (field.least.value > field.most.value) {
            // No example reaches it, or only one of its bounds is stated.
            if (field.least.basis == Basis::seen) {
                field.least.value =
                    std::min<Number>(1, field.most.basis == Basis::seen ? 1 : field.most.value);
            }
            field.most.value = std::max(field.most.value, field.least.value);
        }
        note_tokens(field, id, examples);
        if (field.is_word() && field.letters.empty()) field.letters = "a";
    }
    std::vector<Rule> rules;
    for (Id id = 0; id < model.fields.size(); ++id) {
        const Field& field = model.fields[id];
        if (is_tag(model.nodes, id)) {
            rules.push_back({.kind = Kind::among, .field = id, .basis = Basis::stated});
        }
        if (field.is_repeat() || is_tag(model.nodes, id)) continue;
        if (field.is_number()) propose_for_number(model, id, rules);
        if (field.is_word() && !field.length && !field.seen.empty()) {
            rules.push_back({Kind::among, id});
            const std::string& word = field.seen[0];
            if (!is_like(word.substr(1) + word[0], field.seen)) rules.push_back({Kind::alike, id});
        }
        if (field.is_word() && field.letters.find_first_not_of("0123456789") == std::string::npos) {
            rules.push_back({Kind::no_leading_zero, id});
        }
        if (field.home != none && !field.is_optional && !model.is_count(id)) {
            propose_for_run(model, id, examples.front(), rules);
        }
    }
    for (const Rule& rule : rules) {
        if (std::ranges::none_of(model.rules, [&](const Rule& stated) {
                return stated.basis == Basis::stated && stated.kind == rule.kind &&
                       stated.field == rule.field && stated.bound == rule.bound;
            })) {
            model.rules.push_back(rule);
        }
    }
    for (const Data& data : examples) absorb(model, data);
    // Pairs are a graph only on the size that bounds both their ends.
    const Model all = model;
    std::erase_if(model.rules, [&](const Rule& rule) {
        if (rule.kind != Kind::simple && rule.kind != Kind::acyclic) return false;
        const Rule* joins = all.rule(Kind::connected, rule.field);
        return joins != nullptr ? joins->bound != rule.bound
                                : all.indexed_by(all.fields[rule.field].most.value >
                                                         all.fields[rule.other].most.value
                                                     ? rule.field
                                                     : rule.other) != rule.bound.a;
    });
    return model;
}

}  // namespace grader::model
