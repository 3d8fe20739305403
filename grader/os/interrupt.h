// Ctrl-C as an exception, so that destructors remove temporary files and processes.
#pragma once

#include <filesystem>
#include <mutex>
#include <set>

namespace grader {

// Not a std::exception, so that code which handles one job's failure cannot swallow it.
struct Interrupted {
    int signal = 0;
};

// For main: from now on SIGINT, SIGTERM and SIGHUP are noted, and make blocked calls fail with
// EINTR. A closed pipe or a file size limit becomes a write error.
void catch_interrupts();

// Long loops call this.
void throw_if_interrupted();

// While it lives, these signals end the process at once. For long work that never looks up, and
// has nothing to clean up.
class NothingToCleanUp {
public:
    NothingToCleanUp();
    NothingToCleanUp(const NothingToCleanUp&) = delete;
    NothingToCleanUp& operator=(const NothingToCleanUp&) = delete;
    ~NothingToCleanUp();
};

// For poll: readable once a signal has been noted.
int interrupt_fd();

// Ends the process as the signal would have, so that a calling shell stops too.
[[noreturn]] void die_of(Interrupted interrupted);

// What the process must tidy up if an interrupt ends it by force, when no destructor runs.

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
