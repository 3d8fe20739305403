#include "grader/model/gaps.h"

#include <array>
#include <map>

namespace grader::model {
namespace {

// Shapes of fewer items slow no solution down.
constexpr Number least_large_size = 100;

constexpr std::array telling_shapes{"path",  "star",       "sorted",    "reversed",
                                    "equal", "one-letter", "many-tests"};

// Of the longest run of a repeat: the index of its first value of that field, and its rounds.
std::pair<std::size_t, std::size_t> longest_run(const Data& data, Id repeat) {
    const std::vector<Number>& runs = data.numbers[repeat];
    const auto longest = std::ranges::max_element(runs);
    std::size_t begin = 0;
    for (auto run = runs.begin(); run != longest; ++run) begin += *run;
    return {begin, longest != runs.end() ? *longest : 0};
}

// A graph is like a path if a search from its first vertex or from the furthest one goes deep.
void add_graph_shapes(const Data& data, Id repeat, const Edges& edges,
                      std::vector<std::string_view>& names) {
    const auto [begin, count] = longest_run(data, repeat);
    std::map<Number, std::vector<Number>> neighbours;
    for (std::size_t i = begin; i < begin + count; ++i) {
        neighbours[data.at(edges.from, i)].push_back(data.at(edges.to, i));
        neighbours[data.at(edges.to, i)].push_back(data.at(edges.from, i));
    }
    for (const auto& [vertex, own] : neighbours) {
        if (3 * own.size() > neighbours.size()) names.emplace_back("star");
    }
    std::map<Number, std::size_t> depths{{neighbours.begin()->first, 0}};
    std::vector<Number> queue{neighbours.begin()->first};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Number next : neighbours[queue[i]]) {
            if (depths.emplace(next, depths[queue[i]] + 1).second) queue.push_back(next);
        }
    }
    if (8 * depths[queue.back()] > neighbours.size()) names.emplace_back("path");
}

// The greatest value that the field can have, since a length follows from other fields.
Number greatest_of(const Model& model, Id id) {
    std::vector<Number> greatest;
    greatest.reserve(model.fields.size());
    for (const Field& field : model.fields) {
        greatest.push_back(field.length ? field.length->value(greatest) : field.most.value);
    }
    return greatest[id];
}

// The size whose greatest a shape of that field should reach.
Id measure_of(const Model& model, Id id, Part part) {
    if (part == Part::graph) return model.edges_in(id)->vertices;
    return part == Part::list ? model.fields[id].home : id;
}

bool is_telling(const Model& model, Id id, const Shape& shape) {
    const auto has = [&](Rule::Kind kind) { return model.rule(kind, id) != nullptr; };
    if (!is_part(model, id, shape.part) ||
        greatest_of(model, measure_of(model, id, shape.part)) < least_large_size) {
        return false;
    }
    if (shape.part == Part::graph) {
        return model.rule(Rule::Kind::differs, model.edges_in(id)->to) != nullptr ||
               model.rule(Rule::Kind::connected, model.edges_in(id)->from) != nullptr;
    }
    // Only a list of single numbers, in an order that the rules leave free.
    return shape.part != Part::list ||
           (!is_part(model, id, Part::point) && !is_part(model, id, Part::range) &&
            !model.fields[id].is_optional && model.fields[model.fields[id].home].home == none &&
            !has(Rule::Kind::ascending) && !has(Rule::Kind::descending) &&
            (shape.name != "equal" || !has(Rule::Kind::distinct)));
}

}  // namespace

void Reached::add(const Model& model, const Data& data) {
    std::vector<Number> own_most(most.size());
    for (Id id = 0; id < model.fields.size(); ++id) {
        for (std::size_t i = 0; i < data.count(id); ++i) {
            least[id] = std::min(least[id], data.at(id, i));
            most[id] = std::max(most[id], data.at(id, i));
            own_most[id] = std::max(own_most[id], data.at(id, i));
        }
    }
    for (Id id = 0; id < model.fields.size(); ++id) {
        const auto is_large = [&](Part part) {
            return data.count(id) > 0 && is_part(model, id, part) &&
                   2 * own_most[measure_of(model, id, part)] >=
                       greatest_of(model, measure_of(model, id, part));
        };
        std::vector<std::string_view> names;
        if (is_large(Part::graph) && own_most[id] > 0) {
            add_graph_shapes(data, id, *model.edges_in(id), names);
        }
        if (is_large(Part::tests)) names.emplace_back("many-tests");
        if (is_large(Part::list) && !model.fields[id].is_optional) {
            const auto [begin, count] = longest_run(data, model.fields[id].home);
            const auto values = std::span(data.numbers[id]).subspan(begin, count);
            const bool rises = std::ranges::is_sorted(values);
            const bool falls = std::ranges::is_sorted(values, std::greater());
            if (rises || falls) {
                names.emplace_back(!falls ? "sorted" : !rises ? "reversed" : "equal");
            }
        }
        for (const std::string& word :
             is_large(Part::word) ? std::span(data.words[id]) : std::span<const std::string>()) {
            if (word.size() == own_most[id] &&
                10 * std::ranges::count(word, word[word.size() / 3]) >= 9 * own_most[id]) {
                names.emplace_back("one-letter");
            }
        }
        for (const std::string_view name : names) shapes.insert(&shape_named(name));
    }
}

std::vector<Limit> unreached_limits(const Model& model, const Reached& reached, bool exactly) {
    std::vector<Limit> limits;
    for (Id id = 0; id < model.fields.size(); ++id) {
        const Field& field = model.fields[id];
        if (field.length || (field.is_word() && !model.is_size(id)) ||
            model.indexed_by(id) != none) {
            continue;
        }
        // Close to a large bound is as good as on it, but the least size and a bound near 0 are
        // special.
        const auto slack = [&](Number bound) {
            return exactly ? 0 : std::max(bound, -bound) / (model.is_size(id) ? 10 : 50);
        };
        if (field.most.basis != Basis::seen &&
            reached.most[id] < field.most.value - slack(field.most.value)) {
            limits.push_back({id, true});
        }
        if (field.least.basis != Basis::seen &&
            reached.least[id] > field.least.value + slack(field.least.value)) {
            limits.push_back({id, false});
        }
    }
    std::ranges::stable_sort(limits, {}, [&](const Limit& limit) {
        return std::pair(!model.is_size(limit.field), !limit.is_greatest);
    });
    return limits;
}

std::vector<const Shape*> unreached_shapes(const Model& model, const Reached& reached) {
    std::vector<const Shape*> lacking;
    for (const char* name : telling_shapes) {
        const Shape& shape = shape_named(name);
        bool tells = false;
        for (Id id = 0; id < model.fields.size(); ++id) tells |= is_telling(model, id, shape);
        if (tells && !reached.shapes.contains(&shape)) lacking.push_back(&shape);
    }
    return lacking;
}

}  // namespace grader::model
