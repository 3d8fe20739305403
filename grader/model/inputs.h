// New valid inputs for a problem, from a few examples.
#pragma once

#include <mutex>

#include "grader/model/gaps.h"
#include "grader/model/generate.h"
#include "grader/model/learn.h"

namespace grader::model {

struct NewInput {
    std::string text;
    // As in "a path of 200,000 vertices", and as in "path-n200000".
    std::string description;
    std::string name;
    // How it was made. Nothing for an edit of an example.
    std::optional<Recipe> recipe;
};

// Any number of threads may use it at once, each with a validator of its own. The same examples and
// replies give the same inputs. Where no validator is given, the model's own guesses stand in.
class Inputs {
public:
    // The examples are valid, and the smallest comes first. `misread` is for when there is no
    // validator: it says whether the reference reads an input as it reads those.
    Inputs(std::vector<std::string> examples, const std::optional<Model>& stated,
           const Objection& validator, const Objection& misread = nullptr,
           bool keeps_to_examples = false);

    // From this number on, make() gives no large input.
    static constexpr std::size_t first_small_only = std::size_t{1} << 40;

    // What small inputs show, which takes a few hundred of them to find.
    const Model& small_model() const { return small_; }
    // With the greatest sizes too. The first call takes a few dozen large inputs.
    const Model& full_model(const Objection& validator);
    // Null if that has not been called.
    const Model* full_model_if_known();
    // The small model, or another if that cannot read the input.
    Model model_for(const std::string& input, const Objection& validator) const;

    // A search's inputs: mostly tiny ones, and now and then one of full size. The size and the
    // magnitude of `reach` bound them. Nothing if many tries gave no valid one.
    std::optional<NewInput> make(std::uint64_t seed, std::size_t number, const Recipe& reach,
                                 const Objection& validator);
    // As near to the recipe as a few tries get.
    std::optional<NewInput> make(Recipe recipe, const Objection& validator);

    // The smallest input that is found with a value at that limit.
    std::optional<NewInput> make(const Limit& limit, const Objection& validator);

    // The input with one value moved to just before or after a place where the answer changes.
    // Faults of rounding, and of < for <=, show only there.
    std::optional<NewInput> at_threshold(
        const std::string& input, Chance& chance,
        const std::function<std::string(const std::string&)>& answer_to,
        const Objection& validator) const;

    // Whether the input keeps every guess.
    bool fits_guesses(const std::string& input) const;
    // As in "n (token 1 of line 1)".
    std::string place_of(Id field) const;
    // As in "the greatest n".
    std::string purpose_of(const Limit& limit) const;

private:
    bool is_valid(const std::string& input, const Objection& validator) const;
    std::optional<NewInput> edited(std::size_t number, Chance& chance,
                                   const Objection& validator) const;

    std::vector<std::string> examples_;
    Model small_;
    std::mutex mutex_;
    std::optional<Model> full_;
};

// As in "n = 1,000" or "50 letters".
std::string size_phrase(const Field& field, Number size);

// The greatest size that an input of that recipe has.
Number largest_size(const Model& model, const Recipe& recipe);

}  // namespace grader::model
