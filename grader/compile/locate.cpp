#include "grader/compile/locate.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "grader/os/hash.h"
#include "grader/os/interrupt.h"
#include "grader/os/memory_file.h"
#include "grader/os/text.h"

namespace grader {
namespace {

constexpr std::size_t longest_answer = 64 * kib;

// All that pyenv, nodenv, asdf, mise, Volta and rustup choose a version by.
std::string version_choice(const fs::path& tool) {
    std::set<std::string> facts{stamp_of(tool)};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        const std::string_view name = variable.substr(0, variable.find('='));
        if (name == "PATH" || name.ends_with("_VERSION") || name.ends_with("ENV_DIR") ||
            name.starts_with("RUSTUP_")) {
            facts.emplace(variable);
        }
    }
    for (const char* name : {"version", "versions", "installs", "tools/user/platform.json"}) {
        facts.insert(stamp_of(tool.parent_path().parent_path() / name));
    }
    std::error_code ignored;
    const char* home = std::getenv("HOME");
    std::set<fs::path> folders{home != nullptr ? home : "/"};
    for (fs::path folder = fs::current_path(ignored); folder.has_relative_path();) {
        folders.insert(folder);
        folder = folder.parent_path();
    }
    for (const fs::path& folder : folders) {
        for (const char* name :
             {".python-version", ".node-version", ".nvmrc", ".tool-versions", "mise.toml",
              ".mise.toml", ".config/mise/config.toml", "rust-toolchain", "rust-toolchain.toml",
              ".rustup/settings.toml"}) {
            facts.insert(stamp_of(folder / name));
        }
    }
    facts.erase("");
    return hash_of({facts.begin(), facts.end()});
}

// Leads a process group, so that the processes which a shim starts can be ended with it.
pid_t spawn(Words command, const Fd& output, const Fd& errors) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.get(), STDERR_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    pid_t child = 0;
    const int error =
        ::posix_spawn(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error == 0) return child;
    throw std::system_error(error, std::generic_category(), command[0] + ": cannot run");
}

// Gives up on Ctrl-C, or after a time that only a stuck program needs.
bool ends_well(pid_t child) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    int status = 0;
    while (::waitpid(child, &status, WNOHANG) == 0) {
        pollfd interrupt{interrupt_fd(), POLLIN, 0};
        if (::poll(&interrupt, 1, 2) > 0 || std::chrono::steady_clock::now() > deadline) {
            ::kill(-child, SIGKILL);
            ::waitpid(child, nullptr, 0);
            throw_if_interrupted();
            return false;
        }
    }
    return status == 0;
}

// Empty unless the first line names an executable.
std::vector<fs::path> paths_in(std::string_view answer) {
    const Words lines = pieces_of(answer, "\n");
    if (lines.empty() || lines[0][0] != '/' || ::access(lines[0].c_str(), X_OK) != 0) return {};
    return {lines.begin(), lines.end()};
}

std::string ask(const Words& command) {
    const Fd output = memory_file("output");
    const Fd errors = memory_file("errors");
    const bool succeeded = ends_well(spawn(command, output, errors));
    std::string answer = contents_of(output, longest_answer);
    if (succeeded && !paths_in(answer).empty()) return answer;
    const Words complaint = pieces_of(contents_of(errors, longest_answer), "\n");
    throw std::runtime_error(
        fmt::format("{} does not work: {}", command[0],
                    complaint.empty() ? "it did not say where it is installed" : complaint[0]));
}

}  // namespace

std::string stamp_of(const fs::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return "";
    return fmt::format("{} {} {}.{:09}", file.native(), status.st_size, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec);
}

std::vector<fs::path> locate(const fs::path& tool, const Words& command, Cache& cache) {
    const Words words = expand(command, {{"tool", tool}});
    const std::string key = hash_of({hash_of_words(words), version_choice(tool)});
    if (const auto entry = cache.find(key)) {
        auto paths = paths_in(read_file(entry->folder / "paths", longest_answer));
        if (!paths.empty()) return paths;
    }
    const std::string answer = ask(words);
    CacheEntry entry = cache.draft();
    write_file(entry.folder / "paths", answer);
    cache.store(entry, key);
    return paths_in(answer);
}

}  // namespace grader
