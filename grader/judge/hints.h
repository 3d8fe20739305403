// Names the common accidents behind a failure. A wrong hint is worse than none, so each needs
// evidence in the result, and most need it in the source too.
#pragma once

#include <string>

#include "grader/judge/result.h"

namespace grader {

// One printable line, or nothing. Reads the source at the submission's path.
std::string hint_for(const Result& submission);

}  // namespace grader
