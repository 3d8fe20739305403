// A model as Checktestdata, and back.
#pragma once

#include "grader/input/checktestdata.h"
#include "grader/model/model.h"

namespace grader::model {

// Gives each field that has no name a short one, such as n for the first count.
void name_fields(Model& model);

// A validator for the model, whose fields have names. A comment marks each bound and rule that was
// only seen.
std::string to_ctd(Model model);

// The layout and the bounds that a description states, if it has the usual form. Its assertions are
// left for a Learner to find.
std::optional<Model> from_ctd(const Checktestdata& description);

}  // namespace grader::model
