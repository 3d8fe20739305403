#include "grader/model/learn.h"

#include <array>

#include "grader/model/edit.h"
#include "grader/model/generate.h"
#include "grader/model/layout.h"
#include "grader/model/rules.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;

constexpr std::size_t most_layouts = 120;
constexpr int tries_of_layout = 12;

// Whether the rule may keep two sizes, or two numbers of the head, from being told apart.
bool hides_layout(const Model& model, const Rule& rule) {
    const bool is_of_graph = rule.bound.form != Formula::Form::plain ||
                             (rule.kind == Kind::at_least && rule.bound.plus < 0);
    return model.is_count(rule.field) && rule.kind != Kind::parity && !is_of_graph;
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
                               false))
                    return false;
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
            }))
            return data;
    }
    Model likelier = model;
    std::erase_if(likelier.rules, [&](const Rule& rule) {
        const bool is_of_order = rule.kind >= Kind::ascending && rule.kind <= Kind::distinct;
        return model.fields[rule.field].is_number() && rule.basis == Basis::seen &&
               (is_of_order || rule.kind == Kind::among || rule.kind == Kind::parity);
    });
    return generate(likelier, recipe);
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
        // Many more fields mostly spell out the examples.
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

// Whether another field has one of this field's words, as keywords do.
bool is_shared(const Model& model, Id id) {
    const Field& field = model.fields[id];
    return field.is_word() && std::ranges::any_of(model.fields, [&](const Field& other) {
               return &other != &field &&
                      std::ranges::find_first_of(other.seen, field.seen) != other.seen.end();
           });
}

// The numbers in a validator's message, among which the bound may be.
std::vector<Number> numbers_in(std::string message, int places) {
    std::ranges::replace_if(
        message,
        [](char c) {
            return !contains("-.0123456789", {&c, 1});
        },
        ' ');
    std::vector<Number> numbers;
    for (const std::string& token : pieces_of(message, " ")) {
        if (const auto number = number_of(token, places)) numbers.push_back(*number);
    }
    return numbers;
}

class Learner {
public:
    Learner(Model& model, const Data& example, const Objection& objection, std::size_t most_bytes)
        : model_(model), example_(example), objection_(objection), most_bytes_(most_bytes) {}

    // Each rule that goes may free a range, and each wider range may refute a rule.
    void run() {
        is_fertile_ = makes_valid_inputs(12);
        const bool is_first = most_bytes_ <= small_bytes;
        if (!is_first) {
            extend_ranges(false);
            find_totals();
            most_bytes_ = small_bytes;
        }
        for (int pass = 0; pass < (is_first ? 2 : 1); ++pass) {
            if (is_first) drop_at_random();
            test_rules();
            extend_ranges(pass > 0);
        }
        test_rules();
        drop_implied(model_);
    }

private:
    // Sizes come first, since they bound the indices. With `again`, tested bounds are tested again.
    void extend_ranges(bool again) {
        for (const bool sizes : {true, false}) {
            for (Id id = 0; id < model_.fields.size(); ++id) {
                if (model_.is_size(id) == sizes) extend_both_ways(id, again);
            }
        }
    }

    // Rules that hold by chance often prop each other up, so that none can be broken alone.
    void drop_at_random() {
        for (int attempt = 0; attempt < 24; ++attempt) {
            Model loose = model_;
            std::erase_if(loose.rules, [&](const Rule& rule) {
                return rule.basis != Basis::stated && chance_.below(6) <= std::size_t(attempt % 4);
            });
            const auto data = generate(loose, small_recipe());
            if (data && !obeys(model_, *data) && is_valid(*data))
                change([&] { absorb(model_, *data); });
        }
    }
    enum class Reply { valid, invalid, too_large };

    Recipe small_recipe() { return {.size = 8, .seed = chance_.next(), .varies_sizes = true}; }

    bool is_valid(const Data& data) const { return !objection_(text_of(model_, data), false); }

    bool makes_valid_inputs(int tries) {
        for (int i = 0; i < tries; ++i) {
            const auto data = generate(model_, {.size = 12 - i % 3 * 4, .seed = chance_.next()});
            if (data && is_valid(*data)) return true;
        }
        return false;
    }

    // Makes a change that a valid input has justified. That input may have been a rare exception,
    // so the change is undone if no new input is valid after it.
    bool change(const std::function<void()>& apply) {
        const Model before = model_;
        apply();
        if (!is_fertile_ || makes_valid_inputs(12)) return true;
        model_ = before;
        return false;
    }

    // The example with one value changed.
    std::optional<Data> edited(const Pin& pin, int attempt) {
        const std::size_t count = example_.count(pin.field);
        if (count == 0 || model_.fields[pin.field].is_repeat()) return std::nullopt;
        const std::size_t index = attempt == 0   ? count - 1
                                  : attempt == 1 ? 0
                                                 : chance_.below(count);
        Data data = example_;
        for_each_value(model_, example_, pin.field, [&](std::size_t i, const Cursor& at) {
            const Number value = pin.value.value(at.latest);
            if (i == index && model_.fields[pin.field].is_number())
                data.numbers[pin.field][i] = value;
        });
        return model_.fields[pin.field].is_word() ? std::nullopt
                                                  : with_items(model_, data, {}, most_bytes_ / 4);
    }

    // Looks for a valid input with that value, and absorbs it.
    Reply probe(const Pin& pin) {
        bool was_made = false;
        for (int attempt = 0, spent = 0; attempt < 8 && spent < 6; ++attempt) {
            Recipe recipe = small_recipe();
            recipe.pin = pin;
            recipe.most_bytes = most_bytes_;
            // A large size may need the others large, or its values small.
            if (attempt == 2 && model_.is_size(pin.field))
                recipe = {.size = std::max<Number>(pin.value.plus, 1),
                          .magnitude = 1000,
                          .pin = pin,
                          .most_bytes = most_bytes_};
            if (attempt >= 4) recipe.mixes = true;
            const bool is_large = model_.is_size(pin.field) && pin.value.plus > 200;
            const auto data = attempt % 2 == 0 ? generate(model_, recipe)
                              : is_large && !model_.counts_tests(pin.field)
                                  ? std::nullopt
                                  : edited(pin, attempt / 2);
            if (!data && attempt == 0) return Reply::too_large;
            if (!data || !has_pin(*data, pin)) continue;
            const std::string text = text_of(model_, *data);
            if (text.size() > most_bytes_) return Reply::too_large;
            was_made = true;
            spent += text.size() > small_bytes ? 3 : 1;
            if (objection_(text, false)) continue;
            return change([&] { absorb(model_, *data); }) ? Reply::valid : Reply::invalid;
        }
        return was_made || !model_.is_size(pin.field) ? Reply::invalid : Reply::too_large;
    }

    bool has_pin(const Data& data, const Pin& pin) const {
        bool has = false;
        for_each_value(model_, data, pin.field, [&](std::size_t i, const Cursor& at) {
            has |= data.at(pin.field, i) == pin.value.value(at.latest);
        });
        return has;
    }

    // Tries inputs from the model without the rule, and those of them that break it.
    Reply probe_without(std::size_t index) {
        Model loose = model_;
        const Rule rule = loose.rules[index];
        loose.rules.erase(loose.rules.begin() + index);
        const Id other =
            rule.bound.a != none && model_.fields[rule.bound.a].is_number() ? rule.bound.a : none;
        int asked = 0;
        for (int attempt = 0; attempt < 40 && asked < 4; ++attempt) {
            Recipe recipe = small_recipe();
            recipe.mixes = attempt % 4 == 2;
            recipe.size = attempt % 3 == 0 ? 2 : attempt % 3 == 1 ? 8 : 30;
            if (other != none && attempt % 8 == 1)
                recipe.pin = {other, {.plus = model_.fields[other].least.value}};
            std::optional<Data> data = attempt % 4 == 3 ? example_ : generate(loose, recipe);
            for (int i = 0; i < 3 && attempt % 4 == 3; ++i) edit(loose, *data, chance_);
            if (!data || holds(model_, rule, *data)) continue;
            // One that breaks other rules too says little if it is invalid.
            const bool is_clean = obeys(loose, *data);
            if (!is_clean && attempt < 30) continue;
            ++asked;
            if (is_valid(*data))
                return change([&] { absorb(model_, *data); }) ? Reply::valid : Reply::invalid;
        }
        return asked > 0 ? Reply::invalid : Reply::too_large;
    }

    void test_rules() {
        for (std::size_t i = 0; i < model_.rules.size();) {
            const Rule rule = model_.rules[i];
            const std::size_t count = model_.rules.size();
            Reply reply = rule.basis == Basis::stated ? Reply::too_large : probe_without(i);
            if (reply == Reply::too_large && rule.basis == Basis::seen &&
                rule.kind <= Kind::parity) {
                Formula breach = rule.bound;
                breach.plus += rule.kind == Kind::at_most    ? 1
                               : rule.kind == Kind::at_least ? -1
                                                             : 0;
                if (rule.kind == Kind::parity)
                    breach.plus = model_.fields[rule.field].least.value + 1;
                reply = probe({rule.field, breach});
            }
            if (model_.rules.size() < count) {
                i -= std::min(i, count - model_.rules.size() - 1);
                continue;
            }
            if (reply == Reply::invalid) model_.rules[i].basis = Basis::tested;
            ++i;
        }
    }

    // The validator's own words on a value that is far too far, and the bounds of fields like it.
    std::vector<Number> hints_for(Id id, int sign) const {
        const Field& field = model_.fields[id];
        std::vector<Number> hints;
        if (field.is_number() && example_.count(id) > 0) {
            Data data = example_;
            data.numbers[id][0] = sign * Number{2'147'483'646} * power_of(10, field.places);
            hints = numbers_in(objection_(text_of(model_, data), true).value_or(""), field.places);
            std::erase(hints, data.numbers[id][0]);
            std::erase_if(hints, [&](Number hint) { return sign * hint < 30; });
        }
        std::ranges::sort(hints, {}, [&](Number hint) { return -sign * hint; });
        hints.resize(std::min<std::size_t>(hints.size(), 2));
        const Id index = model_.indexed_by(id);
        if (index != none && sign > 0) hints.insert(hints.begin(), model_.fields[index].most.value);
        for (Id other = id; other > 0 && hints.empty(); --other) {
            const Field& each = model_.fields[other - 1];
            const Bound& bound = sign > 0 ? each.most : each.least;
            if (each.is_number() && bound.basis != Basis::seen &&
                model_.is_size(other - 1) == model_.is_size(id))
                hints.push_back(bound.value);
        }
        return hints;
    }

    // The greatest value for which `works` holds, given that it holds of `known`, and whether the
    // next was found invalid. It tries the hints, then round numbers, and then bisects.
    static Bound furthest(Number known, Number limit, const std::vector<Number>& hints,
                          bool is_costly, const std::function<Reply(Number)>& works) {
        Bound beyond{limit + 1};
        const auto attempt = [&](Number value) {
            if (value <= known || value >= beyond.value) return false;
            const Reply reply = works(value);
            if (reply == Reply::valid) return (known = value, true);
            beyond = {value, reply == Reply::invalid ? Basis::tested : Basis::seen};
            return false;
        };
        attempt(known + 1);
        for (const Number hint : hints) {
            if (attempt(hint) || attempt(beyond.value == hint ? hint - 1 : known))
                attempt(known + 1);
        }
        for (Number step = 10; is_costly && step < beyond.value; step *= 10) attempt(step);
        std::vector<Number> rounds;
        for (const Number each : round_numbers()) rounds.insert(rounds.end(), {each, -each});
        std::ranges::sort(rounds);
        for (;;) {
            const auto first = std::ranges::upper_bound(rounds, known);
            const auto last = std::ranges::lower_bound(rounds, beyond.value);
            if (first >= last) break;
            attempt(first[(last - first) / 2]);
        }
        if (beyond.basis == Basis::tested && attempt(known + 1) && (!is_costly || known < 20'000)) {
            while (beyond.value - known > 1) attempt(known + (beyond.value - known) / 2);
        }
        return {known, beyond.basis};
    }

    void extend(Id id, int sign) {
        const auto bound = [&]() -> Bound& {
            return sign > 0 ? model_.fields[id].most : model_.fields[id].least;
        };
        const Field field = model_.fields[id];
        const Bound before = bound();
        const bool is_length = !field.is_number() || model_.is_count(id);
        // Tests that go on to an end mark seldom have a stated number.
        const Number most = !field.is_repeat()        ? greatest_number
                            : model_.counts_tests(id) ? 100
                                                      : 100'000;
        const Number limit = sign > 0          ? most
                             : !is_length      ? greatest_number
                             : field.is_word() ? -1
                                               : 0;
        const Rule* parity = model_.rule(Kind::parity, id);
        const std::optional<Number> remainder =
            parity != nullptr ? std::optional(parity->bound.plus) : std::nullopt;
        const Bound found = furthest(
            sign * before.value, limit, hints_for(id, sign),
            is_length || model_.indexed_by(id) != none, [&](Number value) {
                return probe(
                    {id,
                     {.plus = sign *
                              (remainder && (value - *remainder) % 2 != 0 ? value + 1 : value)}});
            });
        bound().basis = found.value == limit && sign < 0 && is_length ? Basis::tested : found.basis;
        // A validator with no bound at all leaves it to the statement, which would keep to 32 bits.
        if (found.value == greatest_number)
            bound() = {sign * std::max(sign * before.value, power_of(10, 9 + field.places))};
    }

    void extend_both_ways(Id id, bool again) {
        const Field field = model_.fields[id];
        if (field.is_word() && most_bytes_ <= small_bytes &&
            model_.rule(Kind::among, id) == nullptr)
            extend_letters(id);
        if (field.length || (field.is_word() && !model_.is_size(id))) return;
        const auto is_open = [&](Basis basis) {
            return basis == Basis::seen || (again && basis == Basis::tested);
        };
        // The ends of a graph's edges reach every vertex.
        const auto edges = field.home == none ? std::nullopt : model_.edges_in(field.home);
        if (edges && (id == edges->from || id == edges->to) &&
            model_.fields[edges->vertices].most.value > 100) {
            const Bound& vertices = model_.fields[edges->vertices].most;
            model_.fields[id].most = {vertices.value,
                                      vertices.basis == Basis::seen ? Basis::seen : Basis::tested};
        } else if (is_open(field.most.basis)) {
            extend(id, 1);
        }
        if (is_open(field.least.basis) && most_bytes_ <= small_bytes) extend(id, -1);
        if (!again && most_bytes_ <= small_bytes && field.is_number() && !model_.is_size(id))
            find_holes(id);
    }

    // A few codes, such as 0 to 6 and 9, need not be all the values between.
    void find_holes(Id id) {
        const Field field = model_.fields[id];
        if (field.most.value - field.least.value > 12 || field.most.basis == Basis::seen ||
            field.least.basis != Basis::tested || model_.indexed_by(id) != none)
            return;
        std::vector<std::string> valid;
        for (Number value = field.least.value; value <= field.most.value; ++value) {
            const std::string token = token_of(value, field.places);
            if (value == field.least.value || value == field.most.value ||
                is_among(token, field.seen) || probe({id, {.plus = value}}) == Reply::valid)
                valid.push_back(token);
        }
        std::erase_if(model_.rules, [&](const Rule& rule) {
            return rule.kind == Kind::among && rule.field == id;
        });
        if (valid.size() > field.most.value - field.least.value ||
            model_.rule(Kind::parity, id) != nullptr)
            return;
        model_.fields[id].seen = valid;
        model_.rules.push_back({.kind = Kind::among, .field = id, .basis = Basis::tested});
    }

    void extend_letters(Id id) {
        for (const auto& [first, last] : {std::pair('a', 'z'), {'A', 'Z'}, {'0', '9'}}) {
            const std::string& letters = model_.fields[id].letters;
            if (std::ranges::none_of(letters, [=, f = first, l = last](char each) {
                    return each >= f && each <= l;
                }))
                continue;
            int refusals = 0;
            for (char letter = first; letter <= last && refusals < 10; ++letter) {
                if (contains(model_.fields[id].letters, {&letter, 1})) continue;
                if (accepts_letter(id, letter)) {
                    change([&] { model_.fields[id].letters += letter; });
                } else {
                    ++refusals;
                }
            }
        }
    }

    bool accepts_letter(Id id, char letter) {
        for (int attempt = 0; attempt < 3; ++attempt) {
            std::optional<Data> data = attempt == 1 ? generate(model_, small_recipe()) : example_;
            if (!data || data->count(id) == 0 || data->words[id].back().empty()) continue;
            std::string& word = data->words[id].back();
            (attempt == 0 ? word.back() : chance_.among(word)) = letter;
            if (is_valid(*data)) return true;
        }
        return false;
    }

    // Where the greatest sizes are valid one by one but not together, the lengths within some
    // repeat have a bound on their sum.
    void find_totals() {
        const auto works = [&](const Model& model) {
            for (const char* shape : {"random", "small"}) {
                const auto data =
                    generate(model, {.shape = &shape_named(shape), .most_bytes = most_bytes_});
                if (data && is_valid(*data)) return true;
            }
            return false;
        };
        Model bounded = model_;
        for (Id id = 0; id < model_.fields.size(); ++id) {
            const Field& field = model_.fields[id];
            if (field.home == none || field.is_number() || (!field.length && !model_.is_size(id)))
                continue;
            std::vector<Number> greatest;
            for (const Field& each : model_.fields) greatest.push_back(each.most.value);
            bounded.rules.push_back(
                {Kind::total,
                 id,
                 {.plus = field.length ? field.length->value(greatest) : field.most.value}});
        }
        const std::size_t first = model_.rules.size();
        if (bounded.rules.size() == first || works(model_) || !works(bounded)) return;
        for (std::size_t i = first; i < bounded.rules.size(); ++i) {
            Rule& rule = bounded.rules[i];
            const Bound found =
                furthest(rule.bound.plus, 4 * most_tokens, {}, true,
                         [&](Number total) { return probe_total(bounded, i, total); });
            rule.bound.plus = found.value;
            rule.basis = found.basis;
        }
        model_ = bounded;
    }

    // Tries an input whose lengths add up to a little more than the last round number below
    // `total`, or to exactly that, since the sizes that can be asked for give only some sums.
    Reply probe_total(Model model, std::size_t index, Number total) {
        const Rule rule = model.rules[index];
        const Number below = *(std::ranges::lower_bound(round_numbers(), total) - 1);
        if (!std::ranges::binary_search(round_numbers(), total))
            return total == rule.bound.plus + 1 ? Reply::valid : Reply::invalid;
        model.rules[index].bound.plus = total;
        Rule last = rule;
        last.bound.plus = std::max(below, rule.bound.plus);
        for (const char* shape : {"random", "many-tests"}) {
            const auto data =
                generate(model, {.shape = &shape_named(shape), .most_bytes = most_bytes_});
            if (data && !holds(model, last, *data))
                return is_valid(*data) ? Reply::valid : Reply::invalid;
        }
        return Reply::too_large;
    }

    Model& model_;
    const Data& example_;
    const Objection& objection_;
    std::size_t most_bytes_;
    Chance chance_{0, 0};
    // Whether the model made valid inputs to begin with.
    bool is_fertile_ = false;
};

}  // namespace

Model choose_layout(const std::vector<std::string>& examples, const std::optional<Model>& stated,
                    const Objection& objection, bool knows_only_layout) {
    const auto with_facts_of = [&](const Model& layout, std::size_t count) -> std::optional<Model> {
        std::vector<Data> all;
        for (const std::string& example : examples) {
            auto data = read(layout, example);
            if (!data) return std::nullopt;
            if (all.size() < count) all.push_back(std::move(*data));
        }
        return with_facts(layout, all);
    };
    if (const auto model = stated ? with_facts_of(*stated, examples.size()) : std::nullopt)
        return *model;
    const std::vector<Model> layouts = layouts_of(examples, most_layouts);
    const std::size_t small = std::max<std::size_t>(
        1, std::ranges::count_if(
               examples, [](const std::string& each) { return each.size() <= small_bytes; }));
    Tried best;
    for (const Model& layout : layouts) {
        if (!has_closed_choices(layout, layout.nodes, examples[small - 1],
                                knows_only_layout ? nullptr : objection))
            continue;
        Tried tried = objection ? try_layout(layout, *with_facts_of(layout, small), objection, best)
                                : Tried{&layout};
        if (best.layout == nullptr || tried.beats(best)) best = std::move(tried);
        if (best.invalid.size() < 2) break;
    }
    return *with_facts_of(*best.layout, examples.size());
}

void learn(Model& model, const Data& example, const Objection& objection, std::size_t most_bytes) {
    Learner(model, example, objection, most_bytes).run();
}

void loosen(Model& model, const std::vector<Data>& examples) {
    std::erase_if(model.rules, [&](const Rule& rule) {
        const Field& field = model.fields[rule.field];
        std::size_t values = 0;
        // How many values follow a different one.
        std::size_t steps = 0;
        for (const Data& data : examples) {
            values += data.count(rule.field);
            for (std::size_t i = 1; i < data.count(rule.field); ++i)
                steps += data.at(rule.field, i) != data.at(rule.field, i - 1) ? 1 : 0;
        }
        switch (rule.kind) {
            case Kind::parity:
                return values < 5 || field.seen.size() == 1;
            case Kind::among:
                if (field.is_number() && model.is_count(rule.field)) return true;
                return rule.basis != Basis::stated &&
                       values < (field.is_word() ? field.seen.size() + 1 : 2 * field.seen.size()) &&
                       !is_shared(model, rule.field);
            case Kind::ascending:
            case Kind::descending:
                return steps < 2;
            default:
                return false;
        }
    });
}

void widen_guesses(Model& model, const std::vector<Data>& examples) {
    const Model seen = model;
    for (Id id = 0; id < model.fields.size(); ++id) {
        Field& field = model.fields[id];
        Number& least = field.least.value;
        Number& most = field.most.value;
        std::size_t values = 0;
        for (const Data& data : examples) values += data.count(id);
        // Many values in a narrow range have shown all of it.
        const bool is_full = values >= 3 * (most - least + 1) && values > 4;
        if (field.length || is_full || (field.is_word() && (least == most || !seen.is_size(id))))
            continue;
        if (seen.is_size(id)) {
            least = std::min<Number>(least, least <= 2 ? 1 : least / 2 + 1);
            most += most < 20 ? 6 : 0;
            continue;
        }
        // A bound is seldom just above the examples, unless it is a power of ten.
        Number power = 10;
        while (power < most) power *= 10;
        if (least > 1) least = least < 100 ? 1 : least / 2;
        if (most > 0)
            most = field.home != none && most < 5
                       ? 2 * most + 3
                       : std::min(10 * most + 10, most < 50 ? 100 : power);
        if (const Id size = seen.indexed_by(id); size != none)
            most = std::max(most, model.fields[size].most.value);
    }
}

}  // namespace grader::model
