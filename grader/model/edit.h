// Changes an input that exists, and mends the counts and indices that depend on the change. This
// reaches valid inputs where they have rules that no model knows.
#pragma once

#include "grader/model/model.h"

namespace grader::model {

// What becomes of an index whose item is cut.
enum class Indices {
    untouched,
    ranked,   // It moves to the next item that stays.
    merged,   // The item merges into one that it has an edge to, so a tree stays a tree.
    dropped,  // Its edge goes too.
};

// Chooses the items that one value of a size counts.
struct Selection {
    Id size = none;
    // Which of that field's values.
    std::size_t index = 0;
    // How often each item is to be there.
    std::vector<std::uint8_t> copies;
    Indices indices = Indices::untouched;
};

// Lists and words are also cut or stretched to the lengths that their formulas now give, so with no
// selection this mends an input whose counts were changed. Nothing if it passes `most_values`.
std::optional<Data> with_items(const Model& model, const Data& data, const Selection& selection,
                               std::size_t most_values = most_tokens);

// One random change of a value, a letter, an order or a size.
void edit(const Model& model, Data& data, Chance& chance);

}  // namespace grader::model
