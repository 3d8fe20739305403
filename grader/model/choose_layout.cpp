// Tries each layout with inputs of other sizes than the examples have.
#include <array>

#include "grader/model/generate.h"
#include "grader/model/layout.h"
#include "grader/model/learn.h"
#include "grader/model/rules.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;

constexpr std::size_t most_layouts = 120;

constexpr int tries_of_layout = 12;

// Whether the rule may keep two sizes, or two numbers of the head, from being told apart.
bool hides_layout(const Model& model, const Rule& rule) {
    const bool is_of_graph = rule.bound.form != Formula::Form::plain ||
                             (rule.kind == Kind::at_least && rule.bound.plus < 0);
    // A number that equals a count in every example may be the true count.
    const bool makes_equal = rule.kind == Kind::at_least && rule.bound.a != none &&
                             model.is_count(rule.bound.a) &&
                             std::ranges::any_of(model.rules, [&](const Rule& other) {
                                 return other.kind == Kind::at_most && other.field == rule.field &&
                                        other.bound == rule.bound;
                             });
    return makes_equal || (model.is_count(rule.field) && rule.kind != Kind::parity && !is_of_graph);
}

// Whether each choice whose branches look alike refuses a word that no example has.
bool has_closed_choices(const Model& model, const Nodes& nodes, const std::string& example,
                        const Objection& objection) {
    for (const Node& node : nodes) {
        if (!has_closed_choices(model, node.children, example, objection)) return false;
        if (node.kind != Node::Kind::choice ||
            std::ranges::any_of(node.children, [&](const Node& branch) {
                return branch.children.size() != node.children[0].children.size();
            })) {
            continue;
        }
        if (!objection) return !number_of(node.children[0].text);
        std::string other = node.children.back().text;
        ++other.back();
        int tries = 0;
        for (const Node& branch : node.children) {
            const std::string line = '\n' + branch.text + ' ';
            for (std::size_t at = 0; (at = example.find(line, at)) != example.npos && ++tries < 20;
                 ++at) {
                if (!objection(std::string(example).replace(at + 1, branch.text.size(), other),
                               false)) {
                    return false;
                }
            }
        }
    }
    return true;
}

// Rules that hold by chance may be at odds with each other. Then only the likelier ones are kept.
std::optional<Data> generate_within_rules(const Model& model, Recipe recipe) {
    for (int attempt = 0; attempt < 6; ++attempt, recipe.seed += 1000) {
        std::optional<Data> data = generate(model, recipe);
        if (!data || std::ranges::all_of(model.rules, [&](const Rule& rule) {
                return rule.field == recipe.pin.field || holds(model, rule, *data);
            })) {
            return data;
        }
    }
    Model likelier = model;
    std::erase_if(likelier.rules, [&](const Rule& rule) {
        // The words may be keywords that can repeat, or names that cannot. Some tries take each.
        if (model.fields[rule.field].is_word()) {
            return rule.kind == Kind::distinct && rule.basis == Basis::seen && recipe.seed % 4 == 0;
        }
        const bool is_of_order = rule.kind >= Kind::ascending && rule.kind <= Kind::distinct;
        return model.fields[rule.field].is_number() && rule.basis == Basis::seen &&
               (is_of_order || rule.kind == Kind::among || rule.kind == Kind::parity);
    });
    return generate(likelier, recipe);
}

std::size_t counts_in(const Model& layout) {
    return std::ranges::count_if(
        layout.fields, [](const Field& field) { return field.length && field.length->a != none; });
}

// A layout, and the inputs of other sizes that it was tried with.
struct Tried {
    const Model* layout = nullptr;
    std::vector<std::string> valid;
    std::vector<std::string> invalid;

    // More valid inputs may be luck, unless the layouts really part on them.
    bool beats(const Tried& other) const {
        const auto unread = [](const Model& model, const std::vector<std::string>& inputs) {
            return static_cast<std::size_t>(std::ranges::count_if(
                inputs, [&](const std::string& input) { return !read(model, input); }));
        };
        // Many more fields, or fewer counts, mostly spell out the examples.
        if (counts_in(*layout) < counts_in(*other.layout) &&
            (invalid.size() > 2 || unread(*layout, other.valid) > 0)) {
            return false;
        }
        return valid.size() > other.valid.size() + 1 &&
               layout->fields.size() <= other.layout->fields.size() + 4 &&
               (unread(*other.layout, valid) > 1 ||
                3 * unread(*layout, other.invalid) > 2 * other.invalid.size());
    }
};

// It gives up once it cannot beat `best`.
Tried try_layout(const Model& layout, Model model, const Objection& objection, const Tried& best) {
    std::erase_if(model.rules,
                  [&, all = model](const Rule& rule) { return hides_layout(all, rule); });
    // A number of the head that this layout takes for a plain value may be a count.
    std::array<std::vector<Id>, 2> pinned;
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        const bool is_in_head =
            field.home == none ||
            model.counts_tests(model.fields[field.home].length.value_or(Formula{field.home}).a);
        if (model.is_count(id) || (field.is_repeat() && !field.length)) {
            field.most.value = std::min(field.most.value, field.least.value + 6) +
                               (field.least.value == field.most.value ? 2 : 0);
            pinned[0].push_back(id);
        } else if (field.is_number() && is_in_head && field.least.value < 30 &&
                   field.least.value > 0) {
            pinned[1].push_back(id);
        }
    }
    Tried tried{&layout};
    const auto is_hopeless = [&] {
        return tried.invalid.size() + 2 > best.invalid.size() ||
               tried.invalid.size() > 4 + 2 * tried.valid.size();
    };
    for (int i = 0; i < tries_of_layout && (best.layout == nullptr || !is_hopeless()); ++i) {
        Recipe recipe{.seed = std::uint64_t(i), .varies_sizes = true};
        // A count above all the others tells two that are equal by chance apart.
        if (const std::vector<Id>& ids = pinned[i % 2]; !ids.empty() && i % 6 != 0) {
            const Field& field = model.fields[recipe.pin.field = ids[i / 2 % ids.size()]];
            recipe.pin.value.plus =
                field.most.value + (i % 2 == 0                              ? 2
                                    : field.least.value == field.most.value ? 1
                                                                            : -(i / 2 % 2));
        }
        const std::optional<Data> data = generate_within_rules(model, recipe);
        const std::string text = data ? text_of(model, *data) : "";
        (data && !objection(text, false) ? tried.valid : tried.invalid).push_back(text);
    }
    return tried;
}

}  // namespace

Model choose_layout(const std::vector<std::string>& examples, const std::optional<Model>& stated,
                    const Objection& objection, bool knows_only_layout) {
    const auto with_facts_of = [&](const Model& layout, std::size_t count) -> std::optional<Model> {
        std::vector<Data> all;
        for (const std::string& example : examples) {
            auto own = read(layout, example);
            if (!own) return std::nullopt;
            if (all.size() < count) all.push_back(std::move(*own));
        }
        return with_facts(layout, all);
    };
    // A pattern may have hidden a blank or a line break.
    const auto data = stated ? read(*stated, examples[0]) : std::nullopt;
    const bool is_sound = data && (text_of(*stated, *data) == examples[0] || !objection ||
                                   !objection(text_of(*stated, *data), false));
    if (const auto model = is_sound ? with_facts_of(*stated, examples.size()) : std::nullopt) {
        return *model;
    }
    const std::vector<Model> layouts = layouts_of(examples, most_layouts);
    const std::size_t small = std::max<std::size_t>(
        1, std::ranges::count_if(
               examples, [](const std::string& each) { return each.size() <= small_bytes; }));
    Tried best;
    for (const Model& layout : layouts) {
        if (!has_closed_choices(layout, layout.nodes, examples[small - 1],
                                knows_only_layout ? nullptr : objection)) {
            continue;
        }
        Tried tried = objection ? try_layout(layout, *with_facts_of(layout, small), objection, best)
                                : Tried{&layout};
        if (best.layout == nullptr || tried.beats(best)) best = std::move(tried);
        if (best.invalid.size() < 2) break;
    }
    return *with_facts_of(*best.layout, examples.size());
}

std::optional<Model> with_long_numbers(const Model& model, const std::vector<std::string>& examples,
                                       const Objection& objection) {
    Model layout{model.nodes, model.fields};
    bool has_any = false;
    for (Id id = 0; id < model.fields.size(); ++id) {
        const Field& field = model.fields[id];
        layout.fields[id] = {.type = field.type,
                             .home = field.home,
                             .is_optional = field.is_optional,
                             .length = field.length,
                             .places = field.places,
                             .pads = field.pads};
        if (!field.is_number() || field.places > 0 || field.most.basis != Basis::seen ||
            field.most.value < power_of(10, 9) || model.is_size(id)) {
            continue;
        }
        Model as_word = model;
        as_word.fields[id].type = Field::Type::word;
        Data data = *read(as_word, examples[0]);
        const auto takes = [&](std::size_t digits) {
            if (data.count(id) > 0) data.words[id][0].assign(digits, '1');
            return !objection(text_of(as_word, data), false);
        };
        // Python refuses to read more than 4,300 digits, which is no bound of the problem's.
        if (!takes(38) || (takes(4000) && (!takes(5000) || takes(2'000'000)))) continue;
        layout.fields[id].type = Field::Type::word;
        has_any = true;
    }
    return has_any ? std::optional(choose_layout(examples, layout, objection)) : std::nullopt;
}

}  // namespace grader::model
