// What the process must tidy up if an interrupt ends it by force, when no destructor runs.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace grader {

struct Leftovers {
    // The forced end takes this and keeps it, so whoever holds it can finish a write first.
    std::mutex mutex;
    // The temporary files and folders that exist now.
    std::set<std::filesystem::path> paths;

    void add(const std::filesystem::path& path) {
        const std::scoped_lock lock(mutex);
        paths.insert(path);
    }

    void forget(const std::filesystem::path& path) {
        const std::scoped_lock lock(mutex);
        paths.erase(path);
    }
};

// It is never destroyed, since the forced end may come while the process exits.
Leftovers& leftovers();

}  // namespace grader
