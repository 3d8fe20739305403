#include "grader/model/repair.h"

#include <numeric>
#include <set>
#include <unordered_set>

namespace grader::model {
namespace {

using Kind = Rule::Kind;

std::span<Number> values_in(const NewRun& run, Id field) {
    return std::span(run.data.numbers[field]).subspan(run.start.next[field]);
}

// The greatest value that the field can have throughout the run.
Number greatest_in(const NewRun& run, Id field) {
    Number most = run.model.fields[field].most.value;
    for (const Rule& rule : run.model.rules) {
        const bool is_fixed =
            rule.bound.a < run.repeat && (rule.bound.b == none || rule.bound.b < run.repeat);
        if (rule.kind == Kind::at_most && rule.field == field && is_fixed) {
            most = std::min(most, rule.bound.value(run.start.latest));
        }
    }
    return most;
}

// A repeated value becomes the next free one, even if that passes the range. A repeated pair is
// first drawn again.
void make_distinct(const NewRun& run, const Rule& rule) {
    const bool is_pair = rule.other != none;
    const std::span<Number> values = values_in(run, rule.field);
    const std::span<Number> others = values_in(run, is_pair ? rule.other : rule.field);
    std::set<std::pair<Number, Number>> taken;
    std::vector<std::size_t> repeated;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!taken.emplace(values[i], others[i]).second) repeated.push_back(i);
    }
    if (repeated.empty()) return;
    run.chance.shuffle(repeated.begin(), repeated.end());
    const Number most = greatest_in(run, rule.field);
    const Number least = std::max(run.model.fields[rule.field].least.value,
                                  std::min(values[repeated[0]], most - Number(values.size()) + 1));
    const Number other_least = is_pair ? run.model.fields[rule.other].least.value : 0;
    const Number width =
        is_pair ? std::max<Number>(greatest_in(run, rule.other) - other_least + 1, 1) : 1;
    Number next = 0;
    for (const std::size_t i : repeated) {
        for (int tries = 0; !taken.emplace(values[i], others[i]).second; ++tries) {
            const bool redraws = is_pair && tries < 8;
            others[i] = other_least + (redraws ? run.chance.between(0, width - 1) : next % width);
            values[i] = redraws ? run.chance.between(least, most) : least + next++ / width;
        }
    }
}

void make_words_distinct(const NewRun& run, Id id) {
    const std::string& letters = run.model.fields[id].letters;
    std::unordered_set<std::string> taken;
    for (std::string& word : std::span(run.data.words[id]).subspan(run.start.next[id])) {
        for (int tries = 0; !taken.insert(word).second && !word.empty() && tries < 30; ++tries) {
            run.chance.among(word) = run.chance.among(letters);
        }
    }
}

// The other numbers of a round go with it, unless they have an order of their own.
void sort_rounds(const NewRun& run, const Rule& rule) {
    const std::span<Number> keys = values_in(run, rule.field);
    std::vector<std::size_t> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return rule.kind == Kind::ascending ? keys[i] : -keys[i];
    });
    for (Id id = run.repeat + 1; id < run.model.fields.size(); ++id) {
        const Field& field = run.model.fields[id];
        const bool stays = id < rule.field && (run.model.rule(Kind::ascending, id) != nullptr ||
                                               run.model.rule(Kind::descending, id) != nullptr);
        if (field.home != run.repeat || !field.is_number() || field.is_optional || stays ||
            run.model.is_count(id)) {
            continue;
        }
        const std::span<Number> values = values_in(run, id);
        const std::vector<Number> before(values.begin(), values.end());
        for (std::size_t i = 0; i < order.size(); ++i) values[i] = before[order[i]];
    }
}

// `cells` point to numbers or to letters.
void place_symbol(const NewRun& run, const Rule& rule, const auto& cells, bool sets_apart) {
    const auto is_fixed = [&](Number symbol) {
        return std::ranges::any_of(run.model.rules, [&](const Rule& each) {
            return each.kind == Kind::occurs && each.field == rule.field && each.symbol == symbol;
        });
    };
    const Field& field = run.model.fields[rule.field];
    const Number filler = field.is_word()
                              ? field.letters[0]
                              : field.least.value + (is_fixed(field.least.value) ? 1 : 0);
    for (auto* cell : cells) {
        if (*cell == rule.symbol) *cell = filler;
    }
    Number placed = 0;
    for (std::size_t tries = 0; placed < rule.bound.plus && tries < 20 && !cells.empty(); ++tries) {
        auto* cell =
            sets_apart && tries < 2 ? cells[tries * (cells.size() - 1)] : run.chance.among(cells);
        if (is_fixed(*cell)) continue;
        *cell = rule.symbol;
        ++placed;
    }
}

void repair_grid(const NewRun& run, const Rule& rule, bool sets_apart) {
    if (run.model.fields[rule.field].is_word()) {
        std::vector<char*> letters;
        for (std::string& word :
             std::span(run.data.words[rule.field]).subspan(run.start.next[rule.field])) {
            for (char& letter : word) letters.push_back(&letter);
        }
        return place_symbol(run, rule, letters, sets_apart);
    }
    const std::span<Number> values = values_in(run, rule.field);
    const auto side = static_cast<std::size_t>(run.data.numbers[run.repeat].back());
    std::vector<Number*> cells;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (rule.kind == Kind::occurs) cells.push_back(&values[i]);
        if (values.size() != side * side) continue;
        if (rule.kind == Kind::symmetric) values[i] = values[i % side * side + i / side];
        if (rule.kind == Kind::diagonal && i % (side + 1) == 0) values[i] = rule.symbol;
    }
    if (rule.kind == Kind::occurs) place_symbol(run, rule, cells, sets_apart);
}

// Of a pair of fields: how each edge may point, and which edges may not be there.
struct EdgeRules {
    bool has_loops = true;
    bool is_simple = false;
    bool is_distinct = false;
    // 1 if the second label is the greater, and -1 if the first is.
    int order = 0;
    // 1 if each edge goes from the earlier vertex to the later, and -1 if the reverse.
    int direction = 0;

    EdgeRules(const Model& model, const Edges& edges) {
        for (const Rule& rule : model.rules) {
            const bool is_of_pair =
                rule.field == edges.to && rule.bound.is_offset() && rule.bound.a == edges.from;
            if (is_of_pair && rule.kind != Kind::differs) {
                order = rule.kind == Kind::at_least ? 1 : -1;
            }
            if (is_of_pair && (rule.kind == Kind::differs || rule.bound.plus != 0)) {
                has_loops = false;
            }
            if (rule.kind == Kind::distinct && rule.other == none && rule.field == edges.to) {
                direction = 1;
            }
            if (rule.field != edges.from) continue;
            is_simple |= rule.kind == Kind::simple;
            is_distinct |= rule.kind == Kind::distinct;
            if (rule.kind == Kind::distinct && rule.other == none) direction = -1;
            if (rule.kind == Kind::acyclic) has_loops = false;
            if (rule.kind == Kind::acyclic && direction == 0) direction = 1;
        }
    }
};

}  // namespace

void draw_graph(const NewRun& run, const Edges& edges, Parent parent, bool shuffles) {
    const auto count = static_cast<std::size_t>(run.start.latest[edges.vertices]);
    const std::span<Number> from = values_in(run, edges.from);
    const std::span<Number> to = values_in(run, edges.to);
    const EdgeRules rules(run.model, edges);
    const bool is_connected = run.model.rule(Kind::connected, edges.from) != nullptr;
    std::vector<std::pair<std::size_t, std::size_t>> list;
    std::unordered_set<std::size_t> taken;
    const auto add = [&](std::size_t a, std::size_t b) {
        const bool is_ordered = rules.direction != 0 || rules.order != 0;
        if (is_ordered && a > b) std::swap(a, b);
        const std::size_t key =
            rules.is_simple ? std::min(a, b) * count + std::max(a, b) : a * count + b;
        const bool checks = rules.is_simple || rules.is_distinct;
        if (list.size() < from.size() && (a != b || rules.has_loops) &&
            (!checks || taken.insert(key).second)) {
            list.emplace_back(a, b);
        }
    };
    for (std::size_t vertex = 1; vertex < count && list.size() < from.size(); ++vertex) {
        const std::size_t other = parent(vertex, count, run.chance);
        if (other != vertex || is_connected) add(other != vertex ? other : vertex - 1, vertex);
    }
    if (count > 2 && from.size() == count) add(count - 1, 0);
    for (std::size_t tries = 0; list.size() < from.size() && tries < 8 * from.size() + 50;
         ++tries) {
        const std::size_t a = run.chance.below(count);
        add(a, run.chance.below(count));
    }
    // Chance is slow to find the last edges of a graph that is nearly complete.
    for (std::size_t i = 0; list.size() < from.size() && i < count * count; ++i) {
        add(i / count, i % count);
    }
    std::vector<std::size_t> labels(count);
    std::iota(labels.begin(), labels.end(), edges.base);
    // The first vertex is often the root.
    if (shuffles && (rules.order == 0 || rules.direction == 0)) {
        run.chance.shuffle(labels.begin() + (run.chance.one_in(2) || rules.direction != 0 ? 1 : 0),
                           labels.end());
    }
    if (shuffles) run.chance.shuffle(list.begin(), list.end());
    for (std::size_t i = 0; i < list.size(); ++i) {
        from[i] = labels[list[i].first];
        to[i] = labels[list[i].second];
        const bool turns =
            rules.order != 0 ? (from[i] > to[i]) == (rules.order > 0)
            : rules.direction != 0
                ? rules.direction < 0
                : shuffles && (rules.is_simple || !rules.is_distinct) && run.chance.one_in(2);
        if (turns) std::swap(from[i], to[i]);
    }
}

void repair(const NewRun& run, bool sets_apart) {
    const bool is_graph = std::ranges::any_of(run.model.rules, [&](const Rule& rule) {
        return rule.kind >= Kind::simple && rule.kind <= Kind::acyclic &&
               run.model.fields[rule.field].home == run.repeat;
    });
    for (const Rule& rule : run.model.rules) {
        const Field& field = run.model.fields[rule.field];
        if (rule.kind >= Kind::symmetric && rule.other == run.repeat) {
            repair_grid(run, rule, sets_apart);
        }
        if (rule.kind != Kind::distinct || field.home != run.repeat) continue;
        if (field.is_word()) {
            make_words_distinct(run, rule.field);
        } else if (!is_graph || run.model.indexed_by(rule.field) == none) {
            make_distinct(run, rule);
        }
    }
    for (const Rule& rule : run.model.rules) {
        const bool is_order = rule.kind == Kind::ascending || rule.kind == Kind::descending;
        if (is_order && run.model.fields[rule.field].home == run.repeat) sort_rounds(run, rule);
    }
}

}  // namespace grader::model
