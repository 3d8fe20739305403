#include "grader/os/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "grader/os/files.h"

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

std::string hash_of_words(const std::vector<std::string>& words) {
    return hash_of({words.begin(), words.end()});
}

std::string hash_of_file(const fs::path& file, std::size_t block_bytes) {
    const Fd fd = open_to_read(file);
    std::string hash;
    for (;;) {
        const std::string block = read_up_to(fd.get(), block_bytes, file.native());
        if (block.empty()) return hash;
        hash = hash_of({hash, block});
    }
}

}  // namespace grader
