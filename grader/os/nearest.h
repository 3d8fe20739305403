// Finds what a misspelt word was meant to be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

// The first of the closest candidates, or "" if none is within a slip or so for every four
// letters. Case does not count, and two swapped letters are one slip.
std::string nearest_match(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace grader
