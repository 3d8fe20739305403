// Makes the rules about a whole list hold, once a run of its repeat has been drawn value by value.
#pragma once

#include "grader/model/shapes.h"

namespace grader::model {

// The run that has just been added to the end of `data`.
struct NewRun {
    const Model& model;
    Data& data;
    Id repeat;
    // For each field, how many values it had before the run, and its latest value.
    const Cursor& start;
    Chance& chance;
};

// Replaces the run's edges by those of a graph that is grown from `parent`.
void draw_graph(const NewRun& run, const Edges& edges, Parent parent, bool shuffles);

// With `sets_apart`, what occurs only once or twice goes to the ends of the grid.
void repair(const NewRun& run, bool sets_apart);

}  // namespace grader::model
