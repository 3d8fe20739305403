#include "grader/model/generate.h"

#include <array>
#include <utility>

#include "grader/model/repair.h"
#include "grader/os/interrupt.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;

// How one field is drawn, which is settled once for the whole input.
struct Drawing {
    Pattern pattern = nullptr;
    bool is_size = false;
    // Which of the numbers beside it this is.
    int column = 0;
    Number least = 0;
    Number most = 0;
    std::vector<const Rule*> rules;
    // For a repeat: its edges, if they are to be a graph.
    std::optional<Edges> edges;
    std::uint64_t salt = 0;
    std::vector<Number> memo;
};

// Counts through every way to make some choices, the last choice fastest.
struct Odometer {
    // Each choice that was made, and the greatest that it could have been.
    std::vector<std::pair<Number, Number>> choices;
    std::size_t used = 0;

    Number choose(Number least, Number most) {
        if (used == choices.size()) choices.emplace_back(least, most);
        return choices[used++].first;
    }

    void advance() {
        while (!choices.empty() && ++choices.back().first > choices.back().second) {
            choices.pop_back();
        }
        used = 0;
    }
};

class Generator {
public:
    Generator(const Model& model, const Recipe& recipe, std::vector<Number> sizes)
        : model_(model), recipe_(recipe), sizes_(std::move(sizes)) {
        bool has_part = false;
        for (Id id = 0; id < model.fields.size(); ++id) prepare(id, has_part);
        make_room_for_pin();
    }

    std::optional<Data> run() {
        return add(model_.nodes) ? std::optional(std::move(data_)) : std::nullopt;
    }

private:
    const Shape& any_shape_for(Id id) {
        for (;;) {
            const Shape& shape = *chance_.among(shapes_);
            if (is_part(model_, id, shape.part) &&
                (shape.pattern != nullptr || shape.parent != nullptr)) {
                return shape;
            }
        }
    }

    // `has_part` says whether an earlier field has taken the recipe's shape.
    void prepare(Id id, bool& has_part) {
        const Field& field = model_.fields[id];
        Drawing& own = drawings_[id];
        own = {.is_size = model_.is_size(id),
               .least = field.least.value,
               .most = field.most.value,
               .salt = chance_.next()};
        for (const Rule& rule : model_.rules) {
            if (rule.field == id && rule.kind < Kind::ascending) own.rules.push_back(&rule);
        }
        if (id > 0 && model_.fields[id - 1].is_number() &&
            model_.fields[id - 1].home == field.home) {
            own.column = drawings_[id - 1].column + 1;
        }
        const Shape& asked = *recipe_.shape;
        const bool is_asked = asked.part != Part::any && is_part(model_, id, asked.part);
        // The two ends of a range, or the coordinates of a point, go together.
        const bool follows = asked.part == Part::range || asked.part == Part::point;
        const bool keeps =
            is_asked && (!has_part || follows ||
                         (asked.part != Part::graph && (!recipe_.mixes || chance_.one_in(2))));
        has_part |= is_asked;
        const Shape& shape = keeps                                ? asked
                             : recipe_.mixes && chance_.one_in(2) ? any_shape_for(id)
                                                                  : *shapes_[0];
        own.pattern = shape.pattern != nullptr ? shape.pattern : shapes_[0]->pattern;
        if (field.is_repeat()) own.edges = model_.edges_in(id);
        if (own.edges) {
            const bool must = std::ranges::any_of(
                std::array{Kind::simple, Kind::connected, Kind::acyclic},
                [&](Kind kind) { return model_.rule(kind, own.edges->from) != nullptr; });
            parents_[id] = shape.parent != nullptr ? shape.parent : shapes_[0]->parent;
            if (!must && shape.part != Part::graph) own.edges.reset();
        }
        // A list of parents is a tree too.
        if (field.is_number() && asked.part == Part::graph &&
            model_.rule(Kind::at_most, id) != nullptr) {
            parents_[id] = asked.parent;
        }
    }

    // A value beyond what a size allows needs a greater size.
    void make_room_for_pin() {
        const Pin& pin = recipe_.pin;
        if (pin.field == none || pin.value.a != none) return;
        for (const Rule* rule : drawings_[pin.field].rules) {
            if (rule->kind == Kind::at_least && rule->bound == Formula{rule->bound.a, 0, -1}) {
                Drawing& size = drawings_[rule->bound.a];
                size.least = std::clamp(-pin.value.plus, size.least, size.most);
            }
            if (!rule->bound.is_offset() || rule->kind > Kind::at_least) continue;
            Formula bound = rule->bound;
            if (const auto& rounds = model_.fields[bound.a].length; rounds && rounds->is_offset()) {
                bound = {rounds->a, bound.plus + rounds->plus - 1};
            }
            Drawing& other = drawings_[bound.a];
            const Number needed = std::clamp(pin.value.plus - bound.plus, other.least, other.most);
            (rule->kind == Kind::at_most ? other.least : other.most) = needed;
        }
    }

    // A rule counts for more than a range, which may be only what was seen.
    std::pair<Number, Number> range_of(Id id) const {
        Number least = drawings_[id].least;
        Number most = drawings_[id].most;
        Number floor = -greatest_number;
        for (const Rule* rule : drawings_[id].rules) {
            if (rule->kind == Kind::at_least) {
                floor = std::max(floor, rule->bound.value(at_.latest));
            }
            if (rule->kind == Kind::at_most) most = std::min(most, rule->bound.value(at_.latest));
        }
        least = std::max(std::min(least, most), floor);
        return {least, std::max(least, most)};
    }

    Number draw(Id id, Number least, Number most, Number at, Number count, Number row) {
        Drawing& own = drawings_[id];
        if (odometer_) return odometer_->choose(least, std::min(most, least + 2));
        return std::clamp(
            own.pattern({least, most, at, count, row, own.column, own.salt, chance_, own.memo}),
            least, most);
    }

    Number draw_in_list(Id id, Number least, Number most) {
        const Id home = model_.fields[id].home;
        if (home == none) return draw(id, least, most, 0, 1, 0);
        const Id outer = model_.fields[home].home;
        return draw(id, least, most, at_.latest[home], data_.numbers[home].back(),
                    outer == none ? 0 : at_.latest[outer]);
    }

    // A number, or the length of a word or a repeat.
    Number next_number(Id id) {
        const Field& field = model_.fields[id];
        const Drawing& own = drawings_[id];
        if (field.length) return std::max<Number>(field.length->value(at_.latest), 0);
        const bool is_last = field.home == none || field.is_optional ||
                             at_.latest[field.home] + 1 == data_.numbers[field.home].back();
        if (id == recipe_.pin.field && is_last && !std::exchange(has_pinned_, true)) {
            return recipe_.pin.value.value(at_.latest);
        }
        auto [least, most] = range_of(id);
        Number value = std::clamp(sizes_[id], least, most);
        if (!own.is_size) {
            const Number origin = std::clamp<Number>(0, least, most);
            const Number reach =
                std::min(recipe_.magnitude, greatest_number / power_of(10, field.places)) *
                power_of(10, field.places / 2);
            // An index can always reach every item.
            if (own.rules.empty() || model_.indexed_by(id) == none) {
                least = std::max(least, origin - reach);
                most = std::min(most, origin + reach);
            }
            value = draw_in_list(id, least, most);
        } else if (odometer_) {
            value = odometer_->choose(least, value);
        } else if ((recipe_.varies_sizes &&
                    (!model_.counts_tests(id) || recipe_.shape->part != Part::tests)) ||
                   id == recipe_.pin.field) {
            const Number low = id == recipe_.pin.field ? least : chance_.between(least, value);
            value =
                chance_.between(low, id == recipe_.pin.field ? std::min(value, least + 2) : value);
        }
        return obeying(id, value, least, most);
    }

    Number obeying(Id id, Number value, Number least, Number most) {
        const Field& field = model_.fields[id];
        for (const Rule* rule : drawings_[id].rules) {
            const Number bound = rule->bound.value(at_.latest);
            if (rule->kind == Kind::at_most && rule->bound.a == field.home &&
                parents_[id] != nullptr) {
                const auto vertex = static_cast<std::size_t>(at_.latest[field.home] + 1);
                value = std::min(
                    most,
                    least + parents_[id](vertex, data_.numbers[field.home].back() + 1, chance_));
            }
            if (rule->kind == Kind::among && field.is_number() && !drawings_[id].is_size) {
                value = *number_of(field.seen[draw_in_list(id, 0, field.seen.size() - 1)],
                                   field.places);
            }
            if ((rule->kind == Kind::differs && value == bound) ||
                (rule->kind == Kind::parity && (value - bound) % 2 != 0)) {
                value +=
                    value > least && (value == most || drawings_[id].is_size || chance_.one_in(2))
                        ? -1
                        : 1;
            }
        }
        return value;
    }

    std::string next_word(Id id) {
        const Field& field = model_.fields[id];
        const bool is_pinned = id == recipe_.pin.field;
        if (model_.rule(Kind::among, id) != nullptr && !is_pinned) {
            return field.seen[draw_in_list(id, 0, field.seen.size() - 1)];
        }
        std::string word;
        if (model_.rule(Kind::alike, id) != nullptr && !is_pinned) {
            for (std::size_t i = 0; i < field.seen[0].size(); ++i) {
                const auto [least, most] = std::ranges::minmax(
                    field.seen, {}, [&](const std::string& each) { return each[i]; });
                word += static_cast<char>(chance_.between(least[i], most[i]));
            }
            return word;
        }
        const Number length = next_number(id);
        if (!spend(length)) return word;
        const Number last = std::min<Number>(field.letters.size() - 1, recipe_.magnitude);
        const Number row = field.home == none ? 0 : at_.latest[field.home];
        for (Number i = 0; i < length; ++i) {
            word += field.letters[draw(id, 0, last, i, length, row)];
        }
        if (length > 1 && word[0] == '0' && model_.rule(Kind::no_leading_zero, id) != nullptr) {
            word[0] = '1';
        }
        return word;
    }

    // The sizes were chosen to fit, but a pin or a rule may have overruled them.
    bool spend(Number bytes) { return (bytes_ += bytes) <= 2 * Number(recipe_.most_bytes); }

    bool add_repeat(const Node& node) {
        const Id id = node.field;
        const Number rounds = data_.numbers[id].emplace_back(next_number(id));
        if (rounds < 0 || bytes_ + rounds > 2 * Number(recipe_.most_bytes)) return false;
        const bool counts_through =
            recipe_.shape->growth == Growth::tiny_tests && model_.fields[id].home == none &&
            model_.counts_tests(model_.fields[id].length.value_or(Formula{id}).a);
        if (counts_through) odometer_.emplace();
        Cursor start = at_;
        for (Id each = 0; each < start.next.size(); ++each) start.next[each] = data_.count(each);
        for (Number round = 0; round < rounds; ++round) {
            at_.latest[id] = round;
            if (!add(node.children)) return false;
            if (counts_through) odometer_->advance();
        }
        if (counts_through) odometer_.reset();
        const NewRun run{model_, data_, id, start, chance_};
        if (const auto& edges = drawings_[id].edges; edges && start.latest[edges->vertices] > 0 &&
                                                     start.latest[edges->vertices] <= most_tokens) {
            draw_graph(run, *edges, parents_[id],
                       recipe_.shape->part != Part::graph || (recipe_.mixes && chance_.one_in(2)));
        }
        repair(run, !recipe_.varies_sizes);
        return true;
    }

    bool add(const Nodes& nodes) {
        for (const Node& node : nodes) {
            const Id id = node.field;
            if (!spend(2)) return false;
            if (id == none) continue;
            if (model_.fields[id].is_number()) {
                at_.latest[id] = data_.numbers[id].emplace_back(next_number(id));
            }
            if (node.kind == Node::Kind::repeat && !add_repeat(node)) return false;
            if (node.kind == Node::Kind::choice) {
                const Node& branch = node.children[draw_in_list(id, 0, node.children.size() - 1)];
                data_.words[id].push_back(branch.text);
                if (!add(branch.children)) return false;
            } else if (model_.fields[id].is_word()) {
                data_.words[id].push_back(next_word(id));
            }
        }
        return spend(0);
    }

    const Model& model_;
    const Recipe& recipe_;
    std::vector<Number> sizes_;
    const std::vector<const Shape*> shapes_ = shapes_of(model_);
    Chance chance_{recipe_.seed, 0};
    std::vector<Drawing> drawings_{model_.fields.size()};
    std::vector<Parent> parents_ = std::vector<Parent>(model_.fields.size());
    Data data_{model_};
    Cursor at_{model_};
    std::optional<Odometer> odometer_;
    Number bytes_ = 0;
    bool has_pinned_ = false;
};

}  // namespace

std::optional<Data> generate(const Model& model, const Recipe& recipe) {
    throw_if_interrupted();
    auto sizes = sizes_for(model, recipe);
    return sizes ? Generator(model, recipe, std::move(*sizes)).run() : std::nullopt;
}

}  // namespace grader::model
