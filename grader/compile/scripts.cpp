#include "grader/compile/scripts.h"

#include <algorithm>
#include <stdexcept>

#include "grader/compile/build_folder.h"
#include "grader/compile/diagnostics.h"
#include "grader/compile/executable.h"
#include "grader/compile/folder.h"
#include "grader/compile/libraries.h"
#include "grader/os/hash.h"
#include "grader/os/text.h"

namespace grader {
namespace {

// The shell's exit codes.
constexpr int cannot_execute = 126;
constexpr int command_not_found = 127;

// A script may call any compiler or interpreter that is installed.
std::vector<const Toolchain*> installed_toolchains(const Workshop& workshop) {
    std::vector<const Toolchain*> installed;
    for (const Language& language : workshop.languages) {
        try {
            installed.push_back(&workshop.toolchains.of(language));
        } catch (const std::runtime_error&) {
            continue;  // If the script needs it, the shell will say so.
        }
    }
    return installed;
}

std::string key_of(const BuildFiles& files, const Workshop& workshop) {
    std::vector<std::string_view> parts{"scripts"};
    for (const Toolchain* each : installed_toolchains(workshop)) parts.push_back(each->identity);
    for (const auto& [name, bytes] : files) parts.insert(parts.end(), {name, bytes});
    return hash_of(parts);
}

// The format asks only for a POSIX script, which needs no #! line.
void make_runnable(const fs::path& script) {
    if (first_bytes(script, elf_magic.size()) == elf_magic) return;
    const std::string text =
        replaced(recoded(read_file(script, max_folder_bytes), Encoding::bytes), "\r\n", "\n");
    write_file(script, text.starts_with("#!") ? text : "#!/bin/sh\n" + text);
}

Program program_of(const fs::path& script, const Limits& limits, const Workshop& workshop) {
    Build build = build_executable(script, limits, workshop.languages, workshop.toolchains);
    if (!build.program) throw UnfitFolder(build.error);
    Program program = std::move(*build.program);
    Command& command = program.command;
    std::vector<fs::path> path;
    for (const Toolchain* toolchain : installed_toolchains(workshop)) {
        const auto& readable = toolchain->readable;
        command.readable.insert(command.readable.end(), readable.begin(), readable.end());
        // The system's folders stay last, or their python3 would hide the one that was chosen.
        const fs::path folder = toolchain->executable.parent_path();
        if (!is_among(folder.native(), pieces_of(system_path, ":"))) path.push_back(folder);
    }
    std::erase_if(command.environment, [](const auto& each) { return each.starts_with("PATH="); });
    command.environment.push_back(path_variable(path));
    command.directory = script.parent_path();
    return program;
}

// Empty if it succeeded.
std::string error_of_build_script(const fs::path& folder, const std::string& name,
                                  const Workshop& workshop, Runner& runner) {
    make_runnable(folder / "build");
    make_files_executable(folder);
    Command command = program_of(folder / "build", compile_limits, workshop).command;
    command.feigns_chmod = true;
    const Execution execution = run_build(std::move(command), folder, runner);
    if (execution.succeeded()) return "";

    const int code = execution.usage.exit_code;
    const bool lacks_program = code == command_not_found || code == cannot_execute;
    const Words signs = lacks_program ? Words{"not found", "Permission denied"}
                                      : Words{"error: ", "Error: ", "undefined reference to"};
    std::string error = first_error(execution, compile_limits, signs, {folder, "", name});
    if (!lacks_program) return error;
    throw std::runtime_error(error +
                             (code == command_not_found
                                  ? " (the build script needs a program that is missing)"
                                  : " (a build script cannot run a file that it has made)"));
}

// A link that led outside would have us read, change and allow a file that is not the build's.
bool has_run_file(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder / "run", error);
    return fs::is_regular_file(real, error) && is_inside(real, folder);
}

// Whether a product names the folder, as a `run` written with $(pwd) does, and would break if the
// folder moved. In a binary, the name is only debugging data unless there are libraries to find.
bool is_tied_to(const fs::path& folder) {
    const auto names_folder = [&](const fs::directory_entry& file) {
        if (file.is_symlink()) return fs::read_symlink(file).native().starts_with(folder.native());
        if (!file.is_regular_file()) return false;
        if (is_named_as_library(file)) return true;
        const std::string bytes = first_bytes(file, max_folder_bytes);
        return !bytes.starts_with(elf_magic) && contains(bytes, folder.native());
    };
    return std::any_of(fs::recursive_directory_iterator(folder), {}, names_folder);
}

}  // namespace

Build build_by_scripts(const BuildFiles& files, const std::string& name, const Limits& limits,
                       const Workshop& workshop, Runner& runner) {
    const std::string key = key_of(files, workshop);
    std::optional<CacheEntry> entry = workshop.cache.find(key);
    if (!entry) {
        entry = draft_with(files, workshop.cache);
        const fs::path folder = entry->folder;
        std::string error;
        if (files.contains("build")) error = error_of_build_script(folder, name, workshop, runner);
        if (error.empty() && !has_run_file(folder)) {
            error = name + ": the build script left no file named run in the folder";
        }
        if (!error.empty()) return {executable_language, std::nullopt, error, true};
        make_runnable(folder / "run");
        make_files_executable(folder);
        if (!is_tied_to(folder)) workshop.cache.store(*entry, key);
    }
    Program program = program_of(entry->folder / "run", limits, workshop);
    attach(std::move(*entry), program);
    return {executable_language, std::move(program)};
}

}  // namespace grader
