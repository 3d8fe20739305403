#include "grader/gen/placer.h"

#include <sys/file.h>

#include <algorithm>
#include <thread>

#include "grader/formats/kattis/generators_yaml.h"
#include "grader/os/files.h"
#include "grader/os/interrupt.h"

namespace grader {
namespace {

std::string fingerprint_of(const BuiltFile& file) {
    return file.is_link ? fingerprint_of_link(file.bytes) : fingerprint_of_bytes(file.bytes);
}

Fd locked(const fs::path& folder) {
    Fd fd = open_to_read(folder);
    // Where the file system has no locks, the work goes on without one.
    while (::flock(fd.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw_if_interrupted();
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return fd;
}

}  // namespace

Placer::Placer(const fs::path& package)
    : package_(package), lock_(locked(package)), ledger_(package) {}

void Placer::disown(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    if (!ledger_.entries().contains(path)) return;
    const std::string recipe = ledger_.entries().at(path).recipe;
    ledger_.forget(path);
    const std::string base = fs::path(path).replace_extension().native() + '.';
    for (auto at = ledger_.entries().lower_bound(base);
         at != ledger_.entries().end() && at->first.starts_with(base);) {
        const auto [other, entry] = *at++;
        if (entry.recipe == recipe) ledger_.forget(other);
    }
}

bool Placer::exists(const std::string& path) const {
    return fs::exists(fs::symlink_status(package_ / path));
}

bool Placer::is_users(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return exists(path) && !ledger_.is_untouched(path);
}

bool Placer::conflicts(const std::string& path, const BuiltFile& file) {
    if (!is_users(path) || grader::fingerprint_of(package_ / path) == fingerprint_of(file)) {
        return false;
    }
    const fs::path own = package_ / path;
    if (!fs::is_regular_file(own)) return true;
    // BAPCtools links equal cases to one another, and spells settings in its own way.
    const std::string bytes = load({own});
    if (file.is_link) {
        return !fs::is_regular_file(own.parent_path() / file.bytes) ||
               bytes != load({own.parent_path() / file.bytes});
    }
    return path.ends_with(".yaml") ? normal_yaml(bytes) != normal_yaml(file.bytes)
                                   : bytes != file.bytes;
}

bool Placer::was_found(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return ledger_.entries().contains(path) && ledger_.entries().at(path).was_found;
}

bool Placer::knows(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    return ledger_.entries().contains(path);
}

std::optional<std::vector<std::string>> Placer::made_with(const std::string& path,
                                                          const std::string& recipe) {
    const std::scoped_lock lock(mutex_);
    if (!ledger_.has_recipe(path, recipe)) return std::nullopt;
    const std::string base = fs::path(path).replace_extension();
    std::vector<std::string> paths;
    for (auto at = ledger_.entries().lower_bound(base);
         at != ledger_.entries().end() && at->first.starts_with(base); ++at) {
        if (at->second.recipe != recipe ||
            (at->first != path && !at->first.starts_with(base + '.'))) {
            continue;
        }
        if (!exists(at->first)) return std::nullopt;
        paths.push_back(at->first);
    }
    return paths;
}

bool Placer::place(const BuiltFiles& files, const std::string& last) {
    std::vector<std::string> changed;
    std::map<std::string, Ledger::Entry> entries;
    for (const auto& [path, file] : files) {
        const std::string present = grader::fingerprint_of(package_ / path);
        const bool stays = is_users(path);
        Ledger::Entry& entry = entries[path] = {file.recipe, fingerprint_of(file)};
        if (!stays) {
            const std::scoped_lock lock(mutex_);
            entry.was_found = !present.empty() && ledger_.entries().at(path).was_found;
            if (present != entry.contents) changed.push_back(path);
        } else if (conflicts(path, file)) {
            // The file that stays does not come from this recipe, which `check` must be able to
            // tell.
            entry.recipe = "kept";
        } else {
            entry = {file.recipe, present, true};
        }
    }
    std::stable_partition(changed.begin(), changed.end(),
                          [&](const std::string& path) { return path != last; });
    std::optional<TemporaryFolder> stage;
    for (std::size_t i = 0; i < changed.size(); ++i) {
        // Beside its place, since a link may put that on another disk.
        const fs::path folder = (package_ / changed[i]).parent_path();
        fs::create_directories(folder);
        const fs::path staged = (stage ? *stage : stage.emplace(folder)).path() / std::to_string(i);
        const BuiltFile& file = files.at(changed[i]);
        if (file.is_link) {
            fs::create_symlink(file.bytes, staged);
        } else {
            write_file(staged, file.bytes);
        }
    }
    // Ctrl-C is only noted, so it cannot come between these.
    for (std::size_t i = 0; i < changed.size(); ++i) {
        fs::rename(stage->path() / std::to_string(i), package_ / changed[i]);
    }
    const std::scoped_lock lock(mutex_);
    for (const auto& [path, entry] : entries) ledger_.note(path, entry);
    return !changed.empty();
}

std::vector<std::string> Placer::finish(const std::function<bool(const std::string&)>& wanted) {
    std::vector<std::string> unwanted;
    for (const auto& [path, entry] : ledger_.entries()) {
        if (!wanted(path)) unwanted.push_back(path);
    }
    std::vector<std::string> removed;
    for (const std::string& path : unwanted) {
        const bool is_ours = !ledger_.entries().at(path).was_found && ledger_.is_untouched(path);
        if (is_ours && fs::remove(package_ / path)) removed.push_back(path);
        ledger_.forget(path);
        // This fails, as it should, for a link and for a folder that is not empty.
        for (fs::path folder = fs::path(path).parent_path();
             !folder.empty() && ::rmdir((package_ / folder).c_str()) == 0;) {
            folder = folder.parent_path();
        }
    }
    ledger_.tidy();
    return removed;
}

}  // namespace grader
