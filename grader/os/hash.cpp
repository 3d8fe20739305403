#include "grader/os/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace grader {

std::string hash_of(const std::vector<std::string_view>& parts) {
    const auto hex = [](std::string_view bytes) {
        const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
        return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
    };
    std::string hashes;
    for (const std::string_view part : parts) hashes += hex(part);
    return hex(hashes);
}

}  // namespace grader
