#include "grader/model/inputs.h"

#include <fmt/format.h>

#include <array>

#include "grader/model/ctd.h"
#include "grader/model/edit.h"
#include "grader/model/rules.h"
#include "grader/os/text.h"

namespace grader::model {
namespace {

// The small model serves up to this size.
constexpr Number small_size = 60;

// A search makes an input of full size at the first number, and then once in the second.
constexpr std::size_t first_full = 40;
constexpr std::size_t full_period = 200;

NewInput described(const Model& model, const Data& data, const Recipe& recipe, std::string text) {
    NewInput made{std::move(text), std::string(recipe.shape->phrase),
                  std::string(recipe.shape->name), recipe};
    std::vector<std::string> sizes;
    Id vertices = none;
    for (Id id = model.fields.size(); id-- > 0 && recipe.shape->part == Part::graph;) {
        if (is_part(model, id, Part::graph)) vertices = model.edges_in(id)->vertices;
    }
    for (Id id = 0; id < model.fields.size() && sizes.size() < 3; ++id) {
        if (!model.is_size(id) || data.count(id) == 0) continue;
        Number most = 0;
        for (std::size_t i = 0; i < data.count(id); ++i) most = std::max(most, data.at(id, i));
        const Field& field = model.fields[id];
        const std::string shown = with_commas(token_of(most));
        if (sizes.size() < 2) {
            made.name += fmt::format("-{}{}", field.is_number() ? field.name : "n", most);
        }
        if (id == vertices) {
            made.description +=
                (contains(made.description, " of ") ? " on " : " of ") + shown + " vertices";
        } else if (field.is_number() || id == 0) {
            sizes.push_back(size_phrase(field, most));
        }
    }
    if (!sizes.empty()) made.description += ", with " + joined(sizes, ", ");
    return made;
}

// For an input whose blanks matter, or that the model reads wrongly.
std::string with_byte_edited(std::string text, const std::string& example, Chance& chance) {
    const std::size_t at = chance.below(text.size());
    const std::size_t begin = text.rfind('\n', at) + 1;
    const std::string line = text.substr(begin, text.find('\n', begin) + 1 - begin);
    // A whole line may be a phrase that the problem looks for.
    if (const auto others = lines_of(example); !others.empty() && chance.one_in(2)) {
        return text.replace(begin, line.size(), std::string(chance.among(others)) + '\n');
    }
    if (chance.one_in(4)) {
        return chance.one_in(2) ? text.insert(begin, line) : text.erase(begin, line.size());
    }
    const char other = std::isdigit(text[at] & 127) != 0 ? static_cast<char>('0' + chance.below(10))
                                                         : chance.among(text);
    const std::size_t removed = chance.one_in(5) ? 0 : 1;
    return text.replace(at, removed, chance.one_in(5) ? 0 : 1, other);
}

}  // namespace

Inputs::Inputs(std::vector<std::string> examples, const std::optional<Model>& stated,
               const Objection& validator, const Objection& misread, bool keeps_to_examples)
    : examples_(std::move(examples)),
      small_(choose_layout(examples_, stated, validator ? validator : misread, !validator)) {
    if (validator) {
        learn_from_small(small_, *read(small_, examples_[0]), validator);
        if (auto other = with_long_numbers(small_, examples_, validator)) {
            small_ = std::move(*other);
            learn_from_small(small_, *read(small_, examples_[0]), validator);
        }
    } else {
        std::vector<Data> all;
        all.reserve(examples_.size());
        for (const std::string& example : examples_) all.push_back(*read(small_, example));
        loosen(small_, all);
        if (!keeps_to_examples) widen_guesses(small_, all);
    }
    name_fields(small_);
}

const Model& Inputs::full_model(const Objection& validator) {
    const std::scoped_lock lock(mutex_);
    if (!full_) {
        Model model = small_;
        if (validator) {
            learn_from_large(model, *read(model, examples_[0]), validator, most_input_bytes);
        }
        full_ = std::move(model);
    }
    return *full_;
}

const Model* Inputs::full_model_if_known() {
    const std::scoped_lock lock(mutex_);
    return full_ ? &*full_ : nullptr;
}

Model Inputs::model_for(const std::string& input, const Objection& validator) const {
    if (read(small_, input) || !validator || input.size() > most_input_bytes) return small_;
    return choose_layout({examples_[0], input}, std::nullopt, validator);
}

bool Inputs::fits_guesses(const std::string& input) const {
    const auto data = read(small_, input);
    return data && obeys(small_, *data) && text_of(small_, *data) == input;
}

bool Inputs::is_valid(const std::string& input, const Objection& validator) const {
    return !input.empty() && (validator ? !validator(input, false) : fits_guesses(input));
}

// Some steps away from an example, each of them valid. Later inputs stray further.
std::optional<NewInput> Inputs::edited(std::size_t number, Chance& chance,
                                       const Objection& validator) const {
    // The first inputs stay near the examples. Later ones may wander, if a validator guards them.
    constexpr std::size_t near_inputs = 200;
    constexpr std::size_t near_steps = 4;
    constexpr std::size_t far_steps = 20;
    constexpr std::size_t spare_tries = 26;
    const auto mostly_small_example = [&]() -> const std::string& {
        return examples_[chance.below(1 + chance.below(examples_.size()))];
    };
    const std::string& start = mostly_small_example();
    std::string text = start;
    const std::size_t most_steps =
        validator && number > near_inputs && chance.one_in(3) ? far_steps : near_steps;
    for (std::size_t tries = 0, steps = 1 + chance.below(most_steps);
         tries < spare_tries + most_steps && steps > 0; ++tries) {
        std::optional<Data> data = read(small_, text);
        const bool by_bytes =
            !data || text_of(small_, *data) != text || (validator && chance.one_in(3));
        if (!by_bytes) {
            do {
                edit(small_, *data, chance);
            } while (chance.one_in(2));
        }
        const std::string& other = mostly_small_example();
        std::string next =
            by_bytes ? with_byte_edited(text, other, chance) : text_of(small_, *data);
        if (next == text || !is_valid(next, validator)) continue;
        text = std::move(next);
        --steps;
    }
    return text == start ? std::nullopt
                         : std::optional(NewInput{text, "an edit of a given case", "edited"});
}

std::optional<NewInput> Inputs::make(Recipe recipe, const Objection& validator) {
    const Model& model = recipe.size > small_size ? full_model(validator) : small_;
    for (int attempt = 0, spent = 0; spent < 16; ++attempt) {
        const std::optional<Data> data = generate(model, recipe);
        std::string text = data ? text_of(model, *data) : "";
        if (is_valid(text, validator)) return described(model, *data, recipe, std::move(text));
        const bool is_large = text.size() > small_bytes;
        spent += is_large ? 4 : 2;
        recipe.seed = Chance(recipe.seed, 1).next();
        if (model.safest_shape != "random" && attempt == 0) {
            recipe = {&shape_named(model.safest_shape),
                      recipe.size,
                      recipe.magnitude,
                      recipe.seed,
                      false,
                      recipe.varies_sizes,
                      {},
                      recipe.most_bytes};
            continue;
        }
        // The model may lack a bound on a sum or a product.
        if (is_large && attempt == 0) recipe.magnitude = std::min<Number>(recipe.magnitude, 1000);
        if (is_large && attempt > 0) {
            recipe.size = largest_size(model, recipe) / (attempt == 1 ? 2 : 5);
        }
    }
    return std::nullopt;
}

std::optional<NewInput> Inputs::make(std::uint64_t seed, std::size_t number, const Recipe& reach,
                                     const Objection& validator) {
    Chance chance(seed, number);
    const std::vector<const Shape*> shapes = shapes_of(small_);
    constexpr std::array<Number, 12> magnitudes{
        2, 3, 5, 10, 10, 30, 100, 1000, 100'000, greatest_number, greatest_number, greatest_number};
    Recipe recipe{.shape = chance.one_in(2) ? shapes[0] : chance.among(shapes),
                  .size = Number(number % 8 == 7 ? 9 + chance.below(small_size - 8)
                                                 : 2 + chance.below(number < first_full ? 4 : 8)),
                  .magnitude = chance.among(magnitudes),
                  .seed = chance.next(),
                  .mixes = !chance.one_in(3),
                  .varies_sizes = true};
    const bool may_be_large = number < first_small_only;
    if (may_be_large && number % full_period == first_full) {
        const std::size_t turn = number / full_period;
        recipe = {.shape = shapes[turn % shapes.size()],
                  .seed = recipe.seed,
                  .mixes = turn >= shapes.size()};
    } else if (may_be_large && number % 32 == 31 && number > first_full) {
        recipe.size = small_size << chance.below(6);
    } else if (recipe.shape->part == Part::tests) {
        recipe.shape = shapes[0];
    }
    recipe.size = std::min(recipe.size, reach.size);
    recipe.magnitude = std::min(recipe.magnitude, reach.magnitude);
    std::optional<NewInput> made =
        number % 6 == 3 ? edited(number, chance, validator) : std::nullopt;
    if (!made) made = make(recipe, validator);
    return made ? made : edited(number, chance, validator);
}

std::optional<NewInput> Inputs::make(const Limit& limit, const Objection& validator) {
    const Model& model = full_model(validator);
    const Field& field = model.fields[limit.field];
    const Number value = limit.is_greatest ? field.most.value : field.least.value;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Recipe recipe{.size = seed % 3 == 2 ? greatest_number : 3,
                            .seed = seed,
                            .pin = {limit.field, {.plus = value}}};
        const std::optional<Data> data = generate(model, recipe);
        std::string text = data ? text_of(model, *data) : "";
        if (!is_valid(text, validator)) continue;
        const std::string purpose = purpose_of(limit);
        return NewInput{std::move(text),
                        purpose + ", " + with_commas(token_of(value, field.places)),
                        purpose.substr(4), recipe};
    }
    return std::nullopt;
}

std::optional<NewInput> Inputs::at_threshold(
    const std::string& input, Chance& chance,
    const std::function<std::string(const std::string&)>& answer_to,
    const Objection& validator) const {
    std::optional<Data> data = read(small_, input);
    std::vector<Id> values;
    for (Id id = 0; data && id < small_.fields.size(); ++id) {
        if (is_part(small_, id, Part::number) && data->count(id) > 0) values.push_back(id);
    }
    if (values.empty()) return std::nullopt;
    const Id id = chance.among(values);
    Number& value = chance.among(data->numbers[id]);
    const auto with = [&](Number other) { return (value = other, text_of(small_, *data)); };
    const Field& field = small_.fields[id];
    Number near = value;
    Number far = chance.one_in(2)   ? chance.between(field.least.value, field.most.value)
                 : chance.one_in(2) ? field.least.value
                                    : field.most.value;
    const std::string answer = answer_to(input);
    if (!is_valid(with(far), validator) || answer_to(with(far)) == answer) return std::nullopt;
    while (std::max(near - far, far - near) > 1) {
        const Number middle = near + (far - near) / 2;
        (answer_to(with(middle)) == answer ? near : far) = middle;
    }
    std::string text = with(chance.one_in(2) ? near : far);
    return is_valid(text, validator)
               ? std::optional(NewInput{text, "a value at which the answer changes", "threshold"})
               : std::nullopt;
}

std::string Inputs::purpose_of(const Limit& limit) const {
    const Field& field = small_.fields[limit.field];
    return fmt::format("the {} {}", limit.is_greatest ? "greatest" : "least",
                       field.is_number() ? field.name
                       : field.is_word() ? "length of " + field.name
                                         : "number of items");
}

std::string Inputs::place_of(Id field) const {
    for (const std::string& example : examples_) {
        const Data data = *read(small_, example);
        std::string place;
        int line = 1;
        int column = 1;
        Cursor start(small_);
        walk(small_.nodes, data, start, [&](const Node& node, const Cursor&) {
            const bool is_repeat = node.kind == Node::Kind::repeat;
            if (node.field == field && place.empty()) {
                place = is_repeat
                            ? fmt::format("the length of the list on line {}", line)
                            : fmt::format("{}{} (token {} of line {})",
                                          small_.fields[field].is_word() ? "the length of " : "",
                                          small_.fields[field].name, column, line);
            }
            line += node.field == none ? 1 : 0;
            column = node.field == none ? 1 : column + (is_repeat ? 0 : 1);
        });
        if (!place.empty()) return place;
    }
    return small_.fields[field].name;
}

std::string size_phrase(const Field& field, Number size) {
    const std::string shown = with_commas(token_of(size));
    if (field.is_number()) return field.name + " = " + shown;
    return shown + (field.is_word() ? " letter" : " item") + (size == 1 ? "" : "s");
}

Number largest_size(const Model& model, const Recipe& recipe) {
    const auto sizes = sizes_for(model, recipe);
    Number largest = 0;
    for (Id id = 0; sizes && id < sizes->size(); ++id) {
        if (!model.fields[id].is_number() ? model.is_size(id) : model.is_count(id)) {
            largest = std::max(largest, (*sizes)[id]);
        }
    }
    return largest;
}

}  // namespace grader::model
