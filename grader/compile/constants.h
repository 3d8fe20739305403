// The {{constants}} of a 2025-09 package.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader {

// Values by "name" or "name.variant".
using Constants = std::map<std::string, std::string>;

// Replaces each {{name}}, {{name.value}} and {{name.variant}} that has a value. Others stay.
// So do all that follow once the result is longer than `most` bytes.
std::string with_constants(std::string_view text, const Constants& constants,
                           std::size_t most = std::string::npos);

}  // namespace grader
