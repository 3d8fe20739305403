#include "grader/model/learn.h"

#include "grader/model/edit.h"
#include "grader/model/generate.h"
#include "grader/model/rules.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

using Kind = Rule::Kind;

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
    Learner(Model& model, const Data& example, const Objection& objection)
        : model_(model), example_(example), objection_(objection) {}

    // Each rule that goes may free a range, and each wider range may refute a rule.
    void learn_from_small() {
        for (int pass = 0; pass < 3; ++pass) {
            const std::size_t rules = model_.rules.size();
            choose_shape();
            if (pass < 2) drop_at_random();
            test_rules(Which::all);
            if (pass > 0 && rules == model_.rules.size()) break;
            extend_ranges(pass > 0 ? Which::all : Which::untested);
        }
        drop_implied(model_);
    }

    void learn_from_large(std::size_t most_bytes) {
        most_bytes_ = most_bytes;
        choose_shape();
        extend_ranges(Which::untested);
        find_totals();
        // The wider ranges leave room for small inputs that could not be made before.
        most_bytes_ = small_bytes;
        test_rules(Which::untested);
        extend_ranges(Which::untested);
        drop_implied(model_);
    }

private:
    // Of the guesses. What a person has stated is never tried.
    enum class Which { untested, all };
    // `not_asked` if no input could be made that would tell.
    enum class Reply { valid, invalid, not_asked };

    static bool is_open(Basis basis, Which which) {
        return basis == Basis::seen || (which == Which::all && basis == Basis::tested);
    }
    void choose_shape() {
        constexpr int tries = 4;
        int best = 0;
        for (const Shape* shape : shapes_of(model_)) {
            int valid = 0;
            for (int i = 0; i < tries && i < valid + (shape->part == Part::any ? tries : 1); ++i) {
                const auto data =
                    generate(model_, {.shape = shape, .size = 12, .seed = chance_.next()});
                valid += data && is_valid(*data) ? 1 : 0;
            }
            if (valid > best) model_.safest_shape = shape->name;
            best = std::max(best, valid);
            if (best >= tries - 1) break;
        }
        is_fertile_ = best > 0;
        tries_of_probe_ = best == tries ? 4 : 6;
    }

    const Shape* safest() const { return &shape_named(model_.safest_shape); }

    // Sizes come first, since they bound the indices.
    void extend_ranges(Which which) {
        for (const bool sizes : {true, false}) {
            for (Id id = 0; id < model_.fields.size(); ++id) {
                if (model_.is_size(id) == sizes) extend_both_ways(id, which);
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
            if (data && !obeys(model_, *data) && is_valid(*data)) {
                change([&] { absorb(model_, *data); });
            }
        }
    }

    Recipe small_recipe() { return {.size = 8, .seed = chance_.next(), .varies_sizes = true}; }

    bool is_valid(const Data& data) const { return !objection_(text_of(model_, data), false); }

    bool makes_valid_inputs(int tries) {
        for (int i = 0; i < tries; ++i) {
            const auto data = generate(
                model_, {.shape = safest(), .size = 12 - i % 3 * 4, .seed = chance_.next()});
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

    // The example with one value changed: the last, then the first, and then any.
    std::optional<Data> edited(const Pin& pin, int round) {
        const std::size_t count = example_.count(pin.field);
        const bool is_long_list =
            model_.is_count(pin.field) && pin.value.plus > 200 && !model_.counts_tests(pin.field);
        if (count == 0 || is_long_list || model_.fields[pin.field].is_repeat()) return std::nullopt;
        const std::size_t index = round == 0 ? count - 1 : round == 1 ? 0 : chance_.below(count);
        Data data = example_;
        for_each_value(model_, example_, pin.field, [&](std::size_t i, const Cursor& at) {
            const Number value = pin.value.value(at.latest);
            if (i == index && model_.fields[pin.field].is_number()) {
                data.numbers[pin.field][i] = value;
            }
        });
        return model_.fields[pin.field].is_word() ? std::nullopt
                                                  : with_items(model_, data, {}, most_bytes_ / 4);
    }

    // A new input with that value. Each round asks for it in another way.
    std::optional<Data> generated(const Pin& pin, int round) {
        Recipe recipe = small_recipe();
        // A large size may need the others large, or its values small.
        if (round == 1 && model_.is_size(pin.field)) {
            recipe = {.size = std::max<Number>(pin.value.plus, 1), .magnitude = 1000};
        }
        recipe.pin = pin;
        recipe.most_bytes = most_bytes_;
        recipe.mixes = round >= 2;
        recipe.shape = safest();
        return generate(model_, recipe);
    }

    // Looks for a valid input with that value, and absorbs it. It makes one anew and edits the
    // example by turns, since either may break a rule that the model does not know.
    Reply probe(const Pin& pin) {
        bool was_made = false;
        for (int attempt = 0, spent = 0; attempt < 8 && spent < tries_of_probe_; ++attempt) {
            const int round = attempt / 2;
            const auto data = attempt % 2 == 0 ? generated(pin, round) : edited(pin, round);
            if (!data && attempt == 0) return Reply::not_asked;
            if (!data || !has_pin(*data, pin)) continue;
            const std::string text = text_of(model_, *data);
            if (text.size() > most_bytes_) return Reply::not_asked;
            was_made = true;
            spent += text.size() > small_bytes ? 3 : 1;
            if (objection_(text, false)) continue;
            return change([&] { absorb(model_, *data); }) ? Reply::valid : Reply::invalid;
        }
        return was_made || !model_.is_size(pin.field) ? Reply::invalid : Reply::not_asked;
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
            if (other != none && attempt % 8 == 1) {
                recipe.pin = {other, {.plus = model_.fields[other].least.value}};
            }
            std::optional<Data> data = attempt % 4 == 3 ? example_ : generate(loose, recipe);
            for (int i = 0; i < 3 && attempt % 4 == 3; ++i) edit(loose, *data, chance_);
            if (!data || holds(model_, rule, *data)) continue;
            // One that breaks other rules too says little if it is invalid.
            const bool is_clean = obeys(loose, *data);
            if (!is_clean && attempt < 30) continue;
            ++asked;
            if (is_valid(*data)) {
                return change([&] { absorb(model_, *data); }) ? Reply::valid : Reply::invalid;
            }
        }
        return asked > 0 ? Reply::invalid : Reply::not_asked;
    }

    // A value that just breaks the rule, if it is a rule on single values.
    std::optional<Formula> breach_of(const Rule& rule) const {
        Formula breach = rule.bound;
        switch (rule.kind) {
            case Kind::at_most:
                return (++breach.plus, breach);
            case Kind::at_least:
                return (--breach.plus, breach);
            case Kind::differs:
                return breach;
            case Kind::parity:
                return Formula{.plus = model_.fields[rule.field].least.value + 1};
            default:
                return std::nullopt;
        }
    }

    void test_rules(Which which) {
        for (std::size_t i = 0; i < model_.rules.size();) {
            const Rule rule = model_.rules[i];
            const std::size_t count = model_.rules.size();
            Reply reply = is_open(rule.basis, which) ? probe_without(i) : Reply::not_asked;
            if (const auto breach = breach_of(rule);
                breach && reply == Reply::not_asked && rule.basis == Basis::seen) {
                reply = probe({rule.field, *breach});
            }
            const std::size_t dropped = count - model_.rules.size();
            if (dropped == 0 && reply == Reply::invalid) model_.rules[i].basis = Basis::tested;
            // The rules that went with this one may all have stood before it.
            i = std::max(i + 1, dropped) - dropped;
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
                model_.is_size(other - 1) == model_.is_size(id)) {
                hints.push_back(bound.value);
            }
        }
        return hints;
    }

    // The greatest value for which `works` holds, given that it holds of `known`, and whether the
    // next was found invalid. It tries the hints, then round numbers, and then bisects.
    static Bound furthest(Number known, Number limit, const std::vector<Number>& hints,
                          bool is_costly, const std::function<Reply(Number)>& works) {
        Bound beyond{limit + 1};
        // Moves `known` up or `beyond` down to the value, and says whether it was the former.
        const auto attempt = [&](Number value) {
            if (value <= known || value >= beyond.value) return false;
            const Reply reply = works(value);
            if (reply == Reply::valid) return (known = value, true);
            beyond = {value, reply == Reply::invalid ? Basis::tested : Basis::seen};
            return false;
        };
        attempt(known + 1);
        for (const Number hint : hints) {
            bool is_near = attempt(hint);
            // A message may name the first value that is too great.
            if (beyond.value == hint) is_near = attempt(hint - 1);
            if (is_near) attempt(known + 1);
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
        if (found.value == greatest_number) {
            bound() = {sign * std::max(sign * before.value, power_of(10, 9 + field.places))};
        }
    }

    void extend_both_ways(Id id, Which which) {
        const Field field = model_.fields[id];
        if (field.is_word() && most_bytes_ <= small_bytes &&
            model_.rule(Kind::among, id) == nullptr) {
            extend_letters(id);
        }
        if (field.length || (field.is_word() && !model_.is_size(id))) return;
        // The ends of a graph's edges reach every vertex.
        const auto edges = field.home == none ? std::nullopt : model_.edges_in(field.home);
        if (edges && (id == edges->from || id == edges->to) &&
            model_.fields[edges->vertices].most.value > 100) {
            const Bound& vertices = model_.fields[edges->vertices].most;
            model_.fields[id].most = {vertices.value,
                                      vertices.basis == Basis::seen ? Basis::seen : Basis::tested};
        } else if (is_open(field.most.basis, which)) {
            extend(id, 1);
        }
        if (is_open(field.least.basis, which) && most_bytes_ <= small_bytes) extend(id, -1);
        if (which == Which::untested && most_bytes_ <= small_bytes && field.is_number() &&
            !model_.is_size(id)) {
            find_holes(id);
        }
    }

    // A few codes, such as 0 to 6 and 9, need not be all the values between.
    void find_holes(Id id) {
        const Field field = model_.fields[id];
        if (field.most.value - field.least.value > 12 || field.most.basis == Basis::seen ||
            field.least.basis != Basis::tested || model_.indexed_by(id) != none) {
            return;
        }
        std::vector<std::string> valid;
        for (Number value = field.least.value; value <= field.most.value; ++value) {
            const std::string token = token_of(value, field.places);
            if (value == field.least.value || value == field.most.value ||
                is_among(token, field.seen) || probe({id, {.plus = value}}) == Reply::valid) {
                valid.push_back(token);
            }
        }
        std::erase_if(model_.rules, [&](const Rule& rule) {
            return rule.kind == Kind::among && rule.field == id;
        });
        if (valid.size() > field.most.value - field.least.value ||
            model_.rule(Kind::parity, id) != nullptr) {
            return;
        }
        model_.fields[id].seen = valid;
        model_.rules.push_back({.kind = Kind::among, .field = id, .basis = Basis::tested});
    }

    void extend_letters(Id id) {
        for (const auto& [first, last] : {std::pair('a', 'z'), {'A', 'Z'}, {'0', '9'}}) {
            const std::string& letters = model_.fields[id].letters;
            if (std::ranges::none_of(letters, [=, f = first, l = last](char each) {
                    return each >= f && each <= l;
                })) {
                continue;
            }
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
            for (const std::string_view shape : {model.safest_shape, std::string_view("small")}) {
                const auto data =
                    generate(model, {.shape = &shape_named(shape), .most_bytes = most_bytes_});
                if (data && is_valid(*data)) return true;
            }
            return false;
        };
        Model bounded = model_;
        for (Id id = 0; id < model_.fields.size(); ++id) {
            const Field& field = model_.fields[id];
            if (field.home == none || field.is_number() || (!field.length && !model_.is_size(id))) {
                continue;
            }
            std::vector<Number> greatest;
            greatest.reserve(model_.fields.size());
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
        const auto above = std::ranges::lower_bound(round_numbers(), total);
        const Number below = above == round_numbers().begin() ? 0 : above[-1];
        if (!std::ranges::binary_search(round_numbers(), total)) {
            return total == rule.bound.plus + 1 ? Reply::valid : Reply::invalid;
        }
        model.rules[index].bound.plus = total;
        Rule last = rule;
        last.bound.plus = std::max(below, rule.bound.plus);
        for (const char* shape : {"random", "many-tests"}) {
            const auto data =
                generate(model, {.shape = &shape_named(shape), .most_bytes = most_bytes_});
            if (data && !holds(model, last, *data)) {
                return is_valid(*data) ? Reply::valid : Reply::invalid;
            }
        }
        return Reply::not_asked;
    }

    Model& model_;
    const Data& example_;
    const Objection& objection_;
    std::size_t most_bytes_ = small_bytes;
    Chance chance_{0, 0};
    // Whether the model makes valid inputs at all.
    bool is_fertile_ = false;
    int tries_of_probe_ = 0;
};

}  // namespace

void learn_from_small(Model& model, const Data& example, const Objection& objection) {
    Learner(model, example, objection).learn_from_small();
}

void learn_from_large(Model& model, const Data& example, const Objection& objection,
                      std::size_t most_bytes) {
    Learner(model, example, objection).learn_from_large(most_bytes);
}

}  // namespace grader::model
