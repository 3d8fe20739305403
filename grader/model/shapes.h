// The named shapes that inputs come in. Each one says how to draw one kind of part, such as a list
// or a tree, and leaves the other parts to chance.
#pragma once

#include <span>

#include "grader/model/model.h"

namespace grader::model {

// One value to choose, from `least` to `most`. For a letter, these are places in the alphabet.
struct Draw {
    Number least;
    Number most;
    // Its place in its list or word, and that of the list in a grid.
    Number at;
    Number count;
    Number row;
    // Which number of its line it is.
    int column;
    // The same for the whole list.
    std::uint64_t salt;
    Chance& chance;
    // For what is costly to find. It is kept for the field, and starts empty.
    std::vector<Number>& memo;
};

using Pattern = Number (*)(const Draw&);

// The earlier vertex that `vertex` is joined to, of `count` that are numbered from 0.
using Parent = std::size_t (*)(std::size_t vertex, std::size_t count, Chance&);

// What a shape is about. An input without such a part does not come in that shape.
enum class Part { any, list, number, word, grid, graph, range, point, kind, tests, two_sizes };

// Which sizes grow first, where not all can be greatest.
enum class Growth { even, tests, first, last, sparse, dense, tiny_tests };

struct Shape {
    // As in a case's name, and as in a sentence.
    std::string_view name;
    std::string_view phrase;
    Part part = Part::any;
    Pattern pattern = nullptr;
    Parent parent = nullptr;
    Growth growth = Growth::even;
};

// The first is "random".
std::span<const Shape> all_shapes();

// Throws if there is none.
const Shape& shape_named(std::string_view name);

// Whether the field is of that part.
bool is_part(const Model& model, Id id, Part part);

// Those that the model has a part for.
std::vector<const Shape*> shapes_of(const Model& model);

}  // namespace grader::model
