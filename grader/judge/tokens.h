// The default comparison of an output with the answer.
#pragma once

#include <string_view>

#include "grader/judge/verdict.h"

namespace grader {

// AC if both hold the same tokens, else WA with the first difference. Tokens are runs of bytes
// between ASCII whitespace, and ASCII letters match in either case.
Ruling compare_tokens(std::string_view answer, std::string_view output);

}  // namespace grader
