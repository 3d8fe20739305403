// The constants of a 2025-09 package.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace grader {

// Replaces each {{name}} that is defined. Values are not expanded again. Stops early once the
// result is longer than `most` bytes.
std::string with_constants(std::string_view text,
                           const std::map<std::string, std::string>& constants,
                           std::size_t most = std::string::npos);

}  // namespace grader
