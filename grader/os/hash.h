// Keys for caches.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// 32 hex digits of XXH128 over the parts. Moving a byte from one part to the next changes it.
std::string hash_of(const std::vector<std::string_view>& parts);

std::string hash_of_words(const std::vector<std::string>& words);

// A block at a time, since an interpreter may be 100 MiB. The size of the blocks changes the hash,
// so it is part of any format that stores one.
std::string hash_of_file(const std::filesystem::path& file, std::size_t block_bytes);

}  // namespace grader
