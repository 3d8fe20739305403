#include "grader/compile/identity.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "grader/compile/toolchain.h"
#include "grader/os/hash.h"
#include "grader/os/listing.h"
#include "grader/os/text.h"

namespace grader {
namespace {

std::string hash_of_files(const BuildFiles& files) {
    std::vector<std::string_view> parts;
    for (const auto& [name, bytes] : files) parts.insert(parts.end(), {name, bytes});
    return hash_of(parts);
}

// Whether a folder has sources in the language, or a script that names one of its tools.
bool may_use(const BuildFiles& files, const Language& language, const Languages& languages) {
    return std::ranges::any_of(files, [&](const auto& file) {
        const std::string& name = file.first;
        if (name != "build" && name != "run") return language_of(languages, name) == &language;
        return contains_any(file.second, language.tools) ||
               contains_any(file.second, language.interpreters);
    });
}

// A script tells the files that it reads apart by name, but "$0.bin" follows the script's own.
std::string role_of(const fs::path& other, const fs::path& script) {
    const std::string name = other.filename();
    const std::string stem = script.stem();
    const bool is_namesake = other.parent_path() == script.parent_path() &&
                             (name == stem || name.starts_with(stem + '.'));
    return is_namesake ? name.substr(stem.size()) : name;
}

}  // namespace

std::string Identities::of_sources(const Sources& sources, const Language& language,
                                   const Toolchain& toolchain) {
    return hash_of({of_tools(language, toolchain), hash_of_files(sources.files), sources.main_file,
                    sources.main_class.value_or(""), sources.is_folder ? "folder" : "file"});
}

std::string Identities::of_scripts(const BuildFiles& files, const Workshop& workshop) {
    Words parts{"scripts", hash_of_files(files), of_file("/bin/sh")};
    for (const Language& language : workshop.languages) {
        if (!may_use(files, language, workshop.languages)) continue;
        try {
            parts.push_back(of_tools(language, workshop.toolchains.of(language)));
        } catch (const std::runtime_error&) {
            continue;  // It is not installed.
        }
    }
    return hash_of_words(parts);
}

std::string Identities::of_executable(const fs::path& file, const Program& program) {
    const Command& command = program.command;
    Words parts{of_file(file), of_file(command.arguments.front()), identity_of(program.limits),
                hash_of_words(program.out_of_memory_signs)};
    for (const std::string& variable : command.environment) {
        if (!variable.starts_with("PATH=")) parts.push_back(variable);
    }
    const fs::path real = fs::canonical(file);
    std::set<std::string> others;
    for (const fs::path& other : command.readable) {
        // pyvenv.cfg holds only where Python is installed.
        if (other == real || other.filename() == "pyvenv.cfg" || !is_file_with(other, R_OK)) {
            continue;
        }
        others.insert(hash_of({role_of(other, real), of_file(other)}));
    }
    parts.insert(parts.end(), others.begin(), others.end());
    return hash_of_words(parts);
}

std::string Identities::of_outside_files(const Sources& sources, const Language& language) {
    std::set<fs::path> roots(language.users_files.begin(), language.users_files.end());
    for (const auto& [file, text] : sources.files) {
        if (language.headers.empty() && !is_among(language.name, {"c", "cpp"})) break;
        // The whole of a library, since its headers include one another.
        for (const fs::path name : includes_in(text, "\"<")) {
            if (!name.empty() && *name.begin() != ".." && *name.begin() != ".") {
                roots.insert(name.is_absolute() ? name : "/usr/local/include" / *name.begin());
            }
        }
        for (const fs::path name : includes_in(text, "\"")) {
            if (name.has_extension() && !name.has_parent_path() && !sources.files.contains(name)) {
                roots.insert("/usr/include" / name);
            }
        }
    }
    std::string hashes;
    for (const fs::path& root : roots) hashes += of_tree(root);
    return hashes;
}

// Empty if there is no such file or folder.
std::string Identities::of_tree(const fs::path& root) {
    if (is_file_with(root, R_OK)) return of_file(root);
    if (std::error_code error;
        !fs::is_directory(root, error) || ::access(root.c_str(), R_OK) != 0) {
        return "";
    }
    Words parts;
    for (const fs::path& name : files_below(root, UnreadableFolder::list)) {
        if (is_file_with(root / name, R_OK)) {
            parts.insert(parts.end(), {name, of_file(root / name)});
        }
    }
    return hash_of_words(parts);
}

std::string Identities::of_tools(const Language& language, const Toolchain& toolchain) {
    Words parts{language.name,
                hash_of_words(language.run),
                hash_of_words(language.environment),
                hash_of_words(language.error_signs),
                hash_of_words(language.out_of_memory_signs),
                hash_of_words(language.readable),
                fmt::format("{} {} {} {}", language.time_factor, language.memory_factor,
                            language.extra_seconds, language.extra_memory_mib),
                of_file(toolchain.executable)};
    for (const Words& command : language.compile) parts.push_back(hash_of_words(command));
    if (language.has_own_dialects) parts.push_back(hash_of_words(language.dialects));
    if (!toolchain.runtime.empty()) parts.push_back(of_file(toolchain.runtime));
    // The tool may be a mere launcher. Java, Go and Kotlin state their versions in these.
    for (const char* name : {"release", "VERSION", "build.txt"}) {
        const fs::path file = toolchain.prefix / name;
        if (is_file_with(file, R_OK)) parts.push_back(of_file(file));
    }
    return hash_of_words(parts);
}

std::string Identities::of_file(const fs::path& file) {
    const std::string stamp = stamp_of(file);
    if (stamp.empty()) throw std::runtime_error(file.native() + ": cannot read");
    const std::scoped_lock guard(mutex_);
    if (!by_stamp_.contains(stamp)) by_stamp_.emplace(stamp, hash_of_file(file, mib));
    return by_stamp_.at(stamp);
}

std::string identity_of(const Limits& limits) {
    return fmt::format("{} {} {} {}{}", limits.cpu_seconds, limits.memory_bytes,
                       limits.output_bytes, limits.stack_size(),
                       limits.counts_errors ? " with stderr" : "");
}

}  // namespace grader
