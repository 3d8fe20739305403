// Folders of compiled files, kept between runs and shared by threads and processes.
//
// An entry is filled under a temporary name and renamed, so it is whole or absent. Whoever uses a
// folder holds a shared flock on it, and removing one takes the exclusive lock.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "grader/os/files.h"

namespace grader {

// The folder that an XDG variable names, or else `usual` in the home folder. Empty if neither is
// set.
fs::path users_folder(const char* variable, const char* usual);

// The folder stays for as long as this lives.
struct CacheEntry {
    fs::path folder;
    Fd lock;
    // Set if the whole cache is temporary.
    std::shared_ptr<const TemporaryFolder> temporary_cache;
    // Set until the entry is stored.
    std::unique_ptr<TemporaryFolder> draft;
};

class Cache {
public:
    // In $XDG_CACHE_HOME or ~/.cache. Where that cannot hold programs, in a temporary folder.
    explicit Cache(std::uintmax_t capacity = 512 * mib);

    // Empty if the entry is missing or damaged.
    std::optional<CacheEntry> find(const std::string& key) const;

    // An empty folder to fill. Unless it is stored, it is removed after use.
    CacheEntry draft() const;

    // Changes the entry's folder. If another entry with this key is in use, this one stays a draft.
    void store(CacheEntry& entry, const std::string& key);

private:
    // Removes the least recently used entries beyond the capacity, and abandoned drafts.
    void trim() const;

    fs::path root_;
    std::shared_ptr<const TemporaryFolder> temporary_;
    std::uintmax_t capacity_;
    std::mutex mutex_;
    std::uintmax_t stored_since_trim_;
};

}  // namespace grader
