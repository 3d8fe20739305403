// Keys for caches.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace grader {

// 32 hex digits of XXH128 over the parts. Moving a byte from one part to the next changes it.
std::string hash_of(const std::vector<std::string_view>& parts);

}  // namespace grader
