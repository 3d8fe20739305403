// Guesses from examples how an input is laid out, as in "a line n m, then m lines of two numbers".
#pragma once

#include "grader/model/model.h"

namespace grader::model {

// Up to `most` layouts that read all the examples, the plainest first. They have no ranges or rules
// yet. The last resort is any number of lines of any words.
std::vector<Model> layouts_of(const std::vector<std::string>& examples, std::size_t most);

}  // namespace grader::model
