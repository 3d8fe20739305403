// New inputs that are like some examples.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "grader/vary/edits.h"

namespace grader::vary {

using Accepts = std::function<bool(const std::string& input)>;

// A bound that the validator allows, and that some inputs do not reach.
struct UnreachedBound {
    // As in "the first number of line 1".
    std::string what;
    bool is_greatest = false;
    std::string reached;
    std::string allowed;
    // A valid input with that value.
    std::string input;
};

// The same seed, examples and answers give the same inputs.
class Variations {
public:
    // Tries a few hundred changes, to learn which facts of the examples are rules and how far
    // values go. It then keeps to the sizes and values for which `can_answer` holds.
    Variations(const std::vector<std::string>& examples, std::uint64_t seed,
               const Accepts& is_valid, const Accepts& can_answer);

    // An input that `accepts` took, or nothing if many tries gave none. Any number of threads may
    // call it at once.
    std::optional<std::string> make(std::size_t number, const Accepts& accepts) const;

    // Sizes come first. `input_at` gives each of `count` inputs.
    std::vector<UnreachedBound> bounds_beyond(
        std::size_t count, const std::function<std::string(std::size_t)>& input_at,
        const Accepts& is_valid) const;

private:
    void learn_layout(std::vector<Rows> examples, const Accepts& is_valid);
    void learn_reach(const Accepts& is_valid, const Accepts& can_answer);
    std::optional<std::string> renewed(const Reach& reach, std::size_t most_items, Chance& chance,
                                       const Accepts& accepts) const;
    std::optional<std::string> with_value(const Field& field, Number value,
                                          std::size_t attempt) const;
    // The furthest round number from `seen` that gives a valid input, and that input.
    std::optional<std::pair<Number, std::string>> furthest(const Field& field, Number seen,
                                                           bool upwards,
                                                           const Accepts& is_valid) const;

    std::uint64_t seed_;
    Layout layout_;
    // Small valid inputs to start from. The first is an example.
    std::vector<Document> starts_;
    Reach reach_;
};

}  // namespace grader::vary
