#include "grader/compile/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <set>
#include <vector>

#include "grader/os/hash.h"

namespace grader {
namespace {

// Changes whenever the layout of an entry does.
constexpr const char* cache_version = "v1";
constexpr const char* manifest_name = ".manifest";

// Empty if there is none that can hold programs.
fs::path users_cache_folder() {
    const fs::path base = users_folder("XDG_CACHE_HOME", ".cache");
    if (base.empty()) return {};

    std::error_code ignored;
    const fs::path folder = base / "snakejudge" / "compiled" / cache_version;
    fs::create_directories(folder, ignored);
    struct statvfs disk {};
    // A colon would split Java's class path.
    const bool usable = fs::is_directory(folder, ignored) &&
                        folder.native().find(':') == std::string::npos &&
                        ::access(folder.c_str(), R_OK | W_OK | X_OK) == 0 &&
                        ::statvfs(folder.c_str(), &disk) == 0 && (disk.f_flag & ST_NOEXEC) == 0;
    return usable ? fs::canonical(folder) : fs::path();
}

// None if the folder is gone, or is locked against `mode`.
Fd lock_folder(const fs::path& folder, int mode) {
    Fd fd(::open(folder.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (!fd) return {};
    // A file system without locks can still be read from, since nobody can lock it to remove.
    if (::flock(fd.get(), mode | LOCK_NB) != 0 && (errno == EWOULDBLOCK || mode == LOCK_EX)) {
        return {};
    }
    // It may have been replaced between the two calls.
    struct stat locked {};
    struct stat named {};
    const bool same = ::fstat(fd.get(), &locked) == 0 && ::stat(folder.c_str(), &named) == 0 &&
                      locked.st_ino == named.st_ino;
    return same ? std::move(fd) : Fd();
}

bool remove_if_unused(const fs::path& folder) {
    const Fd lock = lock_folder(folder, LOCK_EX);
    struct stat status {};
    if (!lock || ::fstat(lock.get(), &status) != 0) return false;
    // Out of the way first, since a new entry may take the name at any moment.
    const fs::path doomed = folder.parent_path() / fmt::format("removed-{}", status.st_ino);
    std::error_code error;
    fs::rename(folder, doomed, error);
    if (!error) fs::remove_all(doomed, error);
    return !error;
}

// A line for each file: checksum, whether it is executable, and name.
std::string manifest_of(const fs::path& folder) {
    std::set<fs::path> files;
    for (const auto& file : fs::recursive_directory_iterator(folder)) {
        if (file.is_regular_file() && file.path() != folder / manifest_name) files.insert(file);
    }
    std::string manifest;
    for (const fs::path& file : files) {
        manifest += fmt::format("{} {} {}\n", hash_of_file(file, 64 * kib),
                                ::access(file.c_str(), X_OK) == 0 ? 'x' : '-',
                                file.lexically_relative(folder).native());
    }
    return manifest;
}

bool is_intact(const fs::path& folder) {
    try {
        refuse_special_file(folder / manifest_name);
        const std::string manifest = manifest_of(folder);
        return !manifest.empty() && read_file(folder / manifest_name, 16 * mib) == manifest;
    } catch (const std::runtime_error&) {
        return false;
    }
}

// Tiny entries count for more than their size, which bounds their number too.
std::uintmax_t weight_of(const fs::path& folder) {
    std::uintmax_t bytes = 0;
    std::error_code error;
    for (fs::recursive_directory_iterator file(folder, error), end; !error && file != end;
         file.increment(error)) {
        std::error_code no_size;
        const std::uintmax_t size = file->file_size(no_size);
        if (!no_size) bytes += size;
    }
    return std::max<std::uintmax_t>(bytes, 128 * kib);
}

}  // namespace

fs::path users_folder(const char* variable, const char* usual) {
    const auto value_of = [](const char* name) {
        const char* value = std::getenv(name);
        return fs::path(value != nullptr ? value : "");
    };
    fs::path folder = value_of(variable);
    if (!folder.is_absolute()) folder = value_of("HOME") / usual;
    return folder.is_absolute() ? folder : fs::path();
}

Cache::Cache(std::uintmax_t capacity)
    : root_(users_cache_folder()), capacity_(capacity), stored_since_trim_(capacity) {
    if (!root_.empty()) return;
    temporary_ = std::make_shared<TemporaryFolder>();
    root_ = fs::canonical(temporary_->path());
}

std::optional<CacheEntry> Cache::find(const std::string& key) const {
    const fs::path folder = root_ / key;
    Fd lock = lock_folder(folder, LOCK_SH);
    if (!lock || !is_intact(folder)) return std::nullopt;
    ::futimens(lock.get(), nullptr);
    return CacheEntry{folder, std::move(lock), temporary_};
}

CacheEntry Cache::draft() const {
    auto folder = std::make_unique<TemporaryFolder>(root_);
    return {folder->path(), lock_folder(folder->path(), LOCK_SH), temporary_, std::move(folder)};
}

void Cache::store(CacheEntry& entry, const std::string& key) {
    // A build script may have left a link under this name, which writing would follow.
    fs::remove_all(entry.folder / manifest_name);
    write_file(entry.folder / manifest_name, manifest_of(entry.folder));
    const fs::path folder = root_ / key;
    const auto move_in = [&] { return ::rename(entry.folder.c_str(), folder.c_str()) == 0; };
    if (!move_in() && !(remove_if_unused(folder) && move_in())) return;
    entry.folder = folder;
    entry.draft.reset();

    // Trimming looks at every entry, so it is done on the first store and then now and again.
    const std::scoped_lock guard(mutex_);
    stored_since_trim_ += weight_of(folder);
    if (stored_since_trim_ < capacity_ / 16) return;
    stored_since_trim_ = 0;
    trim();
}

void Cache::trim() const {
    // A draft is unlocked for a moment after it is made.
    const auto abandoned = fs::file_time_type::clock::now() - std::chrono::minutes(1);
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    std::error_code error;
    for (const auto& folder : fs::directory_iterator(root_, error)) {
        const fs::file_time_type used = folder.last_write_time(error);
        if (error) continue;
        if (fs::exists(folder.path() / manifest_name, error)) {
            entries.emplace_back(used, folder);
        } else if (used < abandoned) {
            remove_if_unused(folder);
        }
    }
    std::sort(entries.begin(), entries.end(), std::greater<>());
    std::uintmax_t total = 0;
    for (const auto& [used, folder] : entries) {
        total += weight_of(folder);
        if (total > capacity_) remove_if_unused(folder);
    }
}

}  // namespace grader
