// Puts built files into a package, and never over one that the user wrote or edited.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grader/gen/ledger.h"

namespace grader {

struct BuiltFile {
    // Of a link, where it leads.
    std::string bytes;
    std::string recipe;
    bool is_link = false;
};

// By their paths within the package.
using BuiltFiles = std::map<std::string, BuiltFile>;

// Safe for several threads. Only one at a time exists for a package, among all processes: another
// waits until it is gone.
class Placer {
public:
    explicit Placer(const fs::path& package);

    bool exists(const std::string& path) const;
    // Whether the file is there, and is not as `gen` left it.
    bool is_users(const std::string& path);
    // Whether the user's file differs from what would be written.
    bool conflicts(const std::string& path, const BuiltFile& file);
    // Whether `gen` found the file there, and so will not remove it.
    bool was_found(const std::string& path);
    // Whether `gen` has ever made this file.
    bool knows(const std::string& path);
    // The files that were last made along with `path` from this recipe, if all of them are still
    // there.
    std::optional<std::vector<std::string>> made_with(const std::string& path,
                                                      const std::string& recipe);

    // Makes the file the user's, and with it those that were made from the same recipe.
    void disown(const std::string& path);

    // All appear at once, with `last` at the end. A file that conflicts stays. Returns whether any
    // was written.
    bool place(const BuiltFiles& files, const std::string& last = "");

    // Only for a time when no job is at work.
    const std::map<std::string, Ledger::Entry>& entries() const { return ledger_.entries(); }

    // Removes each file that `gen` wrote, and that is not `wanted`. Returns those.
    std::vector<std::string> finish(const std::function<bool(const std::string& path)>& wanted);

private:
    fs::path package_;
    Fd lock_;
    std::mutex mutex_;
    Ledger ledger_;
};

}  // namespace grader
