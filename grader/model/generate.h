// Makes inputs from a model. They keep its ranges and rules wherever those can all be kept.
#pragma once

#include "grader/model/shapes.h"

namespace grader::model {

// One value that is to be set, whatever the model says. For a word or a repeat, it is the length.
struct Pin {
    Id field = none;
    Formula value;
};

// The same model and recipe give the same input.
struct Recipe {
    const Shape* shape = all_shapes().data();
    // No size is greater, unless the model asks for it.
    Number size = greatest_number;
    // How far values go from 0, or from the end of their range that is nearest to it.
    Number magnitude = greatest_number;
    std::uint64_t seed = 0;
    // Whether the parts that the shape is not about take other shapes, rather than random values.
    bool mixes = false;
    // Whether each size is drawn up to `size`, rather than being that.
    bool varies_sizes = false;
    Pin pin;
    std::size_t most_bytes = most_input_bytes;
};

// What each field that is a size would be, and the least value of any other. Nothing if even the
// least sizes make too large an input.
std::optional<std::vector<Number>> sizes_for(const Model& model, const Recipe& recipe);

// Nothing if it would be too large.
std::optional<Data> generate(const Model& model, const Recipe& recipe);

}  // namespace grader::model
