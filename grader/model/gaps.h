// What a set of cases reaches, and what it lacks.
#pragma once

#include <set>

#include "grader/model/generate.h"

namespace grader::model {

// An end of a field's range.
struct Limit {
    Id field = none;
    bool is_greatest = false;

    auto operator<=>(const Limit&) const = default;
};

struct Reached {
    explicit Reached(const Model& model)
        : least(model.fields.size(), greatest_number),
          most(model.fields.size(), -greatest_number) {}

    // By field.
    std::vector<Number> least;
    std::vector<Number> most;
    // Those that some input has at half of the greatest size or more.
    std::set<const Shape*> shapes;

    void add(const Model& model, const Data& data);
};

// The bounds that a validator has confirmed, and that the cases do not come near, or with `exactly`
// do not meet. Sizes come first.
std::vector<Limit> unreached_limits(const Model& model, const Reached& reached,
                                    bool exactly = false);

// Of the shapes that can be recognised, and that often break solutions.
std::vector<const Shape*> unreached_shapes(const Model& model, const Reached& reached);

}  // namespace grader::model
