#include "grader/compile/toolchain.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <glob.h>
#include <poll.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <set>
#include <stdexcept>

#include "grader/os/files.h"
#include "grader/os/hash.h"
#include "grader/os/interrupt.h"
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

void add_matches(const std::string& pattern, std::vector<fs::path>& paths) {
    glob_t matches{};
    // A folder that is passed over for want of descriptors would make right solutions fail.
    const auto is_shortage = [](const char*, int error) {
        return static_cast<int>(error == EMFILE || error == ENFILE);
    };
    const int result = ::glob(pattern.c_str(), 0, is_shortage, &matches);
    if (result == 0) {
        paths.insert(paths.end(), matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
    }
    ::globfree(&matches);
    if (result == GLOB_ABORTED) throw std::system_error(EMFILE, std::generic_category(), pattern);
}

[[noreturn]] void refuse_missing(const std::string& tool, const Language& language) {
    std::string message =
        fmt::format("{} solutions need {}, which is not on the PATH", language.name, tool);
    if (!language.package.empty()) {
        message += "; on Debian and Ubuntu, install the package " + language.package;
    }
    throw std::runtime_error(message);
}

Toolchain inspect(const fs::path& tool, const Language& language, Cache& cache) {
    std::vector<fs::path> located{tool};
    if (!language.locate.empty()) located = locate(tool, language.locate, cache);
    // rustc can tell only its prefix.
    if (fs::is_directory(located.front())) located.front() /= "bin" / tool.filename();
    const fs::path real = fs::canonical(located.front());
    Toolchain toolchain{.executable = located.front(),
                        .prefix = real.parent_path().parent_path(),
                        .readable = {real},
                        .identity = stamp_of(real)};

    // Never a whole prefix: it may be /usr or a home folder, with tests below it.
    std::vector<fs::path> prefixes{toolchain.prefix};
    for (std::size_t i = 1; i < located.size(); ++i) {
        if (located[i] != prefixes.front()) prefixes.push_back(located[i]);
    }
    if (!language.runtime.empty()) {
        const auto runtime = find_on_path(language.runtime);
        if (!runtime) refuse_missing(language.runtime, language);
        toolchain.runtime = fs::canonical(*runtime);
        toolchain.identity += stamp_of(toolchain.runtime);
        prefixes.push_back(toolchain.runtime.parent_path().parent_path());
    }
    for (const fs::path& prefix : prefixes) {
        for (const char* part :
             {"bin", "lib", "lib64", "libexec", "include", "conf", "jre", "pyvenv.cfg"}) {
            toolchain.readable.push_back(prefix / part);
        }
    }
    for (const std::string& pattern : expand(language.readable, {{"prefix", toolchain.prefix}})) {
        add_matches(pattern, toolchain.readable);
    }
    return toolchain;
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

std::optional<fs::path> find_on_path(const std::string& name) {
    const char* path = std::getenv("PATH");
    for (const std::string& folder : pieces_of(path != nullptr ? path : system_path, ":")) {
        const fs::path file = fs::path(folder) / name;
        std::error_code error;
        if (::access(file.c_str(), X_OK) != 0 || !fs::is_regular_file(file, error)) continue;
        const std::string real_name = fs::canonical(file).filename();
        if (is_among(real_name, {"ccache", "sccache", "distcc", "icecc"})) continue;
        return fs::absolute(file);
    }
    return std::nullopt;
}

std::string path_variable(const std::vector<fs::path>& first) {
    std::string variable = "PATH=";
    for (const fs::path& folder : first) variable += folder.native() + ':';
    return variable + system_path;
}

const Toolchain& Toolchains::of(const Language& language) {
    const std::scoped_lock guard(mutex_);
    const Toolchain*& toolchain = by_language_[language.name];
    if (toolchain != nullptr) return *toolchain;
    for (const std::string& name : language.tools) {
        if (const auto tool = find_on_path(name)) return *(toolchain = &at(*tool, language));
    }
    refuse_missing(language.tools.front(), language);
}

const Toolchain& Toolchains::at(const fs::path& tool, const Language& language) {
    const std::scoped_lock guard(mutex_);
    const std::pair key{tool, language.name};
    if (!by_tool_.contains(key)) by_tool_.emplace(key, inspect(tool, language, cache_));
    return by_tool_.at(key);
}

}  // namespace grader
