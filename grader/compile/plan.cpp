#include "grader/compile/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "grader/compile/diagnostics.h"
#include "grader/compile/executable.h"
#include "grader/compile/folder.h"
#include "grader/os/hash.h"
#include "grader/os/listing.h"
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

void refuse_python_2(const Sources& sources, const Language& language, const fs::path& path) {
    const std::string& text = sources.files.at(sources.main_file);
    const std::string first_line = text.substr(0, text.find('\n'));
    if (language.source.ends_with(".py") && first_line.starts_with("#!") &&
        contains(first_line, "python2")) {
        throw std::runtime_error(path.native() +
                                 ": its #! line makes it Python 2, which is not supported");
    }
}

// Why a package does not take the solution. Empty if it does.
std::string breach_of(const SourceRules& rules, const fs::path& path, const std::string& language) {
    const Words codes = codes_of(language);
    const auto is_allowed = [&](const auto& code) { return is_among(code, rules.languages); };
    if (!rules.languages.empty() && std::ranges::none_of(codes, is_allowed)) {
        return fmt::format("the problem takes only {}, not {}", fmt::join(rules.languages, ", "),
                           codes.front());
    }
    if (!rules.code_bytes || language == executable_language) return "";
    std::uintmax_t bytes = fs::is_directory(path) ? 0 : fs::file_size(path);
    if (fs::is_directory(path)) {
        for (const fs::path& file : files_below(path)) bytes += fs::file_size(path / file);
    }
    if (bytes <= *rules.code_bytes) return "";
    return fmt::format("its {} bytes are over the problem's code limit of {} KiB", bytes,
                       *rules.code_bytes / kib);
}

// Null if the package leaves it to the files' names, or names a language that the table lacks.
const Language* chosen_language(const SourceChoice& choice, const fs::path& path,
                                const Languages& languages) {
    if (choice.language.empty()) return nullptr;
    const Language* usual = language_of(languages, path);
    if (usual != nullptr && is_among(choice.language, codes_of(usual->name))) return usual;
    for (const Language& each : languages) {
        const bool is_named =
            each.name == choice.language || is_among(choice.language, codes_of(each.name));
        if (is_named && !each.extensions.empty()) return &each;
    }
    return nullptr;
}

BuildFiles included_files(const SourceRules& rules, const Language& language,
                          const Languages& languages) {
    if (rules.include.empty()) return {};
    for (const fs::path& folder :
         {rules.include / codes_of(language.name).front(), rules.include / "default"}) {
        if (fs::is_directory(folder)) return read_folder(folder, languages, rules.constants);
    }
    return {};
}

// An included file takes the place of the solution's, and an included driver is where it starts.
Sources with_included(BuildFiles files, BuildFiles included, Language language,
                      const std::string& entry_point, const Languages& languages) {
    Words starts;
    for (const auto& [name, bytes] : included) {
        if (is_among(fs::path(name).filename().native(), language.entry_points)) {
            starts.push_back(name);
        }
    }
    if (files.contains(entry_point)) starts.push_back(entry_point);
    if (files.size() == 1) starts.push_back(files.begin()->first);
    if (!language.entry_points.empty()) {
        language.entry_points.insert(language.entry_points.begin(), starts.begin(), starts.end());
    }
    included.merge(files);
    return sources_of_folder(std::move(included), language, languages, entry_point);
}

SourceChoice choice_for(const fs::path& path, const SourceRules& rules) {
    const auto found = rules.choices.find(path);
    return found != rules.choices.end() ? found->second : SourceChoice();
}

void add_testlib(Sources& sources, const fs::path& beside, const fs::path& shared) {
    for (const std::string& unit : sources.units) {
        std::string& text = sources.files.at(unit);
        if (!is_among("testlib.h", includes_in(text, "\"<"))) continue;
        text = replaced(text, "<testlib.h>", "\"testlib.h\"");
        sources.files.try_emplace(
            fs::path(unit).parent_path() / "testlib.h",
            read_file(fs::exists(beside) ? beside : shared, max_source_bytes));
    }
}

// Throws UnfitFolder if the fault is the author's.
Plan plan_for_sources(const fs::path& path, const Limits& limits, const SourceRules& rules,
                      const Workshop& workshop) {
    const Languages& languages = workshop.languages;
    const SourceChoice choice = choice_for(path, rules);
    const bool is_folder = fs::is_directory(path);
    const std::string name = last_name_of(path);
    BuildFiles files = is_folder ? read_folder(path, languages, rules.constants) : BuildFiles();
    if (is_folder && has_scripts(path)) return ScriptPlan{std::move(files), name};

    const Language* language = chosen_language(choice, path, languages);
    if (language == nullptr) {
        language =
            is_folder ? &language_of_folder(path, languages) : language_of_source(languages, path);
    }
    if (language == nullptr) return build_executable(path, limits, languages, workshop.toolchains);

    std::optional<Sources> sources;
    if (!is_folder) {
        sources = read_sources(path, *language, rules.constants);
        if (!sources) {
            throw UnfitFolder(fmt::format("the source is larger than the limit of {} MiB",
                                          max_source_bytes / mib));
        }
        files = sources->files;
    }
    BuildFiles included = included_files(rules, *language, languages);
    if (!is_folder && !included.empty()) {
        // An included driver may ask for the solution by its own name.
        auto source = files.extract(sources->main_file);
        if (language_of(languages, path) == language && !language->is_run_by_class()) {
            source.key() = name;
        }
        files.insert(std::move(source));
    }
    if (is_folder || !included.empty()) {
        sources = with_included(std::move(files), std::move(included), *language,
                                choice.entry_point, languages);
    }
    if (!rules.testlib.empty()) {
        add_testlib(*sources, path.parent_path() / "testlib.h", rules.testlib);
    }
    if (rules.shebang_names_python) refuse_python_2(*sources, *language, path);
    return SourcePlan{*language, workshop.toolchains.of(*language), std::move(*sources), name,
                      rules.compiling.value_or(compile_limits)};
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

Plan plan_for(const fs::path& path, const Limits& limits, const SourceRules& rules,
              const Workshop& workshop) {
    checked(::access(path.c_str(), R_OK), path.native() + ": cannot read");
    refuse_special_file(path);
    if (const SourceChoice choice = choice_for(path, rules);
        !choice.language.empty() && chosen_language(choice, path, workshop.languages) == nullptr) {
        throw std::runtime_error(fmt::format("{}: its language, {}, is not supported",
                                             path.native(), start_of(choice.language, 60)));
    }
    const std::string language = language_name_of(path, workshop.languages, rules);
    if (const std::string breach = breach_of(rules, path, language); !breach.empty()) {
        return Build{language, std::nullopt, last_name_of(path) + ": " + breach};
    }
    try {
        return plan_for_sources(path, limits, rules, workshop);
    } catch (const UnfitFolder& error) {
        return Build{language, std::nullopt, last_name_of(path) + ": " + error.what()};
    }
}

std::string language_name_of(const fs::path& path, const Languages& languages,
                             const SourceRules& rules) {
    if (const Language* chosen = chosen_language(choice_for(path, rules), path, languages)) {
        return chosen->name;
    }
    if (std::error_code error; fs::is_directory(path, error)) {
        return language_name_of_folder(path, languages);
    }
    const Language* language = language_of_source(languages, path);
    return language != nullptr ? language->name : executable_language;
}

const Language* language_of_source(const Languages& languages, const fs::path& file) {
    const Language* language = language_of(languages, file);
    if (language == nullptr || !is_file_with(file, R_OK)) return language;
    std::string start = first_bytes(file, 256);
    if (start.starts_with(byte_order_mark)) start.erase(0, byte_order_mark.size());
    if (!start.starts_with("#!")) return language;
    start = start.substr(0, start.find('\n'));
    // Perl has the same extension.
    if (language->name == "prolog" && contains(start, "perl")) return nullptr;
    if (language->interpreters.empty()) return language;
    for (const std::string& word : pieces_of(start, "#! \t\r")) {
        const Language* named = language_run_by(languages, word);
        // Only one later in the table: any Python file may say python3, even if meant for PyPy.
        if (named == nullptr || named <= language || named->source != language->source) continue;
        const auto is_installed = [](const auto& tool) { return find_on_path(tool).has_value(); };
        if (std::ranges::any_of(named->tools, is_installed)) return named;
    }
    return language;
}

}  // namespace grader
