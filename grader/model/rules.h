// What holds of some inputs. A model starts with every rule that could hold, and each valid input
// then refutes some of them.
#pragma once

#include "grader/model/model.h"

namespace grader::model {

// Gives a layout the ranges of the examples, and all the rules that hold of them.
Model with_facts(Model model, const std::vector<Data>& examples);

// Widens the ranges to take in a valid input, and drops the rules that it breaks.
void absorb(Model& model, const Data& data);

bool holds(const Model& model, const Rule& rule, const Data& data);

// Whether every range and every rule holds.
bool obeys(const Model& model, const Data& data);

// Drops the rules that follow from the others, or from bounds that are sure. With `for_people`, the
// bounds that are guesses count too, and a tree is not also called simple and acyclic.
void drop_implied(Model& model, bool for_people = false);

// Sets of items that can be joined.
class Components {
public:
    explicit Components(std::size_t count) : parents_(count, none) {}

    std::size_t find(std::size_t item);
    // The root of `to` stays a root. Returns whether they were apart.
    bool join(std::size_t from, std::size_t to);

private:
    std::vector<std::size_t> parents_;
};

}  // namespace grader::model
