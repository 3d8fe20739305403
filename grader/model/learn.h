// Tests a model against a validator. Every guess is tried with an input that breaks it: if that is
// valid the guess goes, and if not it stands as tested.
#pragma once

#include <functional>

#include "grader/model/model.h"

namespace grader::model {

// Nothing if the input is valid. Otherwise the validator's message, which may be empty unless it is
// asked for.
using Objection =
    std::function<std::optional<std::string>(const std::string& input, bool with_message)>;

// An input of more bytes is costly to try.
inline constexpr std::size_t small_bytes = 4000;

// The layout that gives the most valid inputs, with the facts of the examples. `stated` is tried
// first. With `knows_only_layout`, the objection says nothing of values.
Model choose_layout(const std::vector<std::string>& examples, const std::optional<Model>& stated,
                    const Objection& objection, bool knows_only_layout = false);

// Finds the rules and the bounds that small inputs can show. `example` is a small valid input.
void learn_from_small(Model& model, const Data& example, const Objection& objection);

// Goes on from there, with inputs of up to `most_bytes`.
void learn_from_large(Model& model, const Data& example, const Objection& objection,
                      std::size_t most_bytes);

// The layout anew, if some of the learnt model's numbers go too far to be anything but words.
std::optional<Model> with_long_numbers(const Model& model, const std::vector<std::string>& examples,
                                       const Objection& objection);

// For when there is no validator: keeps close to the examples, but drops the rules that so few
// values may well obey by chance.
void loosen(Model& model, const std::vector<Data>& examples);

// Lets such a model go a little beyond the examples, where that is seldom invalid.
void widen_guesses(Model& model, const std::vector<Data>& examples);

}  // namespace grader::model
