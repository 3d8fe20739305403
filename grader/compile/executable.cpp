#include "grader/compile/executable.h"

#include <fmt/format.h>

#include <stdexcept>

#include "grader/compile/libraries.h"
#include "grader/compile/script_access.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// LeakSanitizer traces its own process, which the sandbox refuses, and then fails the run.
constexpr const char* no_leak_check = "ASAN_OPTIONS=detect_leaks=0";

std::string why_not_executable(std::string_view start, const Languages& languages) {
    if (std::string obstacle = obstacle_to_starting(start); !obstacle.empty()) return obstacle;
    std::string extensions;
    for (const Language& language : languages) {
        if (!language.extensions.empty()) extensions += ' ' + language.extensions.front();
    }
    return "it is not a Linux executable, a script that starts with #!, or a source ending in" +
           extensions;
}

// The interpreter's path and its arguments. env is not run, since the sandbox has another PATH.
Words interpreter_command(const fs::path& script, std::string_view line) {
    Words words = pieces_of(line.substr(2), " \t");
    const bool through_env = words.size() > 1 && fs::path(words[0]).filename() == "env";
    if (through_env) {
        const std::size_t name = words[1] == "-S" && words.size() > 2 ? 2 : 1;
        // Other options and assignments are left to env itself.
        if (words[name][0] != '-' && words[name].find('=') == std::string::npos) {
            words.erase(words.begin(), words.begin() + name);
            if (const auto found = find_on_path(words[0])) words[0] = *found;
        }
    }
    if (words.empty() || words[0][0] != '/' || !is_file_with(words[0], X_OK)) {
        throw std::runtime_error(fmt::format("{}:1: the interpreter '{}' is not installed",
                                             script.native(), words.empty() ? "" : words[0]));
    }
    return words;
}

}  // namespace

bool is_executable(const fs::path& file) {
    if (!is_file_with(file, R_OK | X_OK)) return false;
    const std::string start = first_bytes(file, elf_magic.size());
    return start == elf_magic || start.starts_with("#!");
}

std::string obstacle_to_starting(std::string_view start) {
    if (start.starts_with(elf_magic) || start.starts_with("#!")) {
        return "it lacks permission to be executed, which chmod +x gives";
    }
    const bool is_hidden = start.starts_with(std::string(byte_order_mark) + "#!");
    return is_hidden ? "a byte order mark stands before its #! line" : "";
}

Build build_executable(const fs::path& file, const Limits& limits, const Languages& languages,
                       Toolchains& toolchains) {
    const std::string start = first_bytes(file, searched_script_bytes);
    if (!is_executable(file)) {
        throw std::runtime_error(fmt::format("{}: cannot be run: {}", file.native(),
                                             why_not_executable(start, languages)));
    }
    const fs::path path = fs::absolute(file);
    Program program{.command = {.arguments = {path}, .environment = {no_leak_check}},
                    .limits = limits};
    if (path.parent_path().has_relative_path()) program.aliases = {{path.parent_path() / "", ""}};
    if (start.starts_with(elf_magic)) {
        program.command.readable = libraries_on_rpath(path);
        return {executable_language, program};
    }

    const std::string first_line = start.substr(0, start.find('\n'));
    if (first_line.find('\r') != std::string::npos) {
        return {executable_language, std::nullopt,
                file.filename().native() +
                    ":1: the #! line has a Windows line ending (CRLF); save the script with LF"};
    }
    Words& arguments = program.command.arguments;
    arguments = interpreter_command(file, first_line);
    ScriptAccess allowed(languages, toolchains);
    if (const Language* language = language_run_by(languages, arguments[0])) {
        arguments[0] = allowed.add_interpreter(arguments[0], *language).executable;
    }
    arguments.push_back(path);
    allowed.add_script(path, start);
    allowed.apply_to(program);
    // An interpreter outside the system's folders, as from conda, has its libraries next door.
    program.command.readable.push_back(fs::canonical(arguments[0]).parent_path() / "../lib");
    return {executable_language, program};
}

}  // namespace grader
