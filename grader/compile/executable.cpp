#include "grader/compile/executable.h"

#include <elf.h>
#include <fmt/format.h>

#include <array>
#include <climits>
#include <cstring>
#include <set>
#include <stdexcept>

#include "grader/os/text.h"

namespace grader {
namespace {

// Lets a script read the programs and sources that it names. Never their folders, which may hold
// answers.

// Of a script, only this much is searched for the programs that it starts.
constexpr std::size_t searched_script_bytes = 64 * kib;

class ScriptAccess {
public:
    ScriptAccess(const Languages& languages, Toolchains& toolchains)
        : languages_(languages), toolchains_(toolchains) {}

    const Toolchain& add_interpreter(const fs::path& tool, const Language& language);
    void add_script(const fs::path& script, std::string_view text);

    // Also gives the program the allowances of the first interpreter.
    void apply_to(Program& program) const;

private:
    void add_file(const fs::path& file);
    void add_word(const fs::path& folder, const std::string& word);
    void add_namesakes(const fs::path& script);

    const Languages& languages_;
    Toolchains& toolchains_;
    // Of the first interpreter that the script names.
    const Language* language_ = nullptr;
    std::set<std::string> seen_;
    std::set<fs::path> readable_;
    std::set<std::string> environment_;
    std::vector<fs::path> path_;
};

void ScriptAccess::add_file(const fs::path& file) {
    if (!is_file_with(file, R_OK)) return;
    const fs::path real = fs::canonical(file);
    const bool is_source = language_of(languages_, real) || real.extension() == ".jar";
    if (!is_source && !is_executable(real)) return;
    if (const Language* language = language_run_by(languages_, file); language && !is_source) {
        add_interpreter(file, *language);
    } else if (readable_.insert(real).second) {
        for (const fs::path& library : libraries_on_rpath(real)) readable_.insert(library);
        if (first_bytes(real, 2) == "#!") {
            add_script(file, first_bytes(real, searched_script_bytes));
        }
    }
}

const Toolchain& ScriptAccess::add_interpreter(const fs::path& tool, const Language& language) {
    const Toolchain& toolchain = toolchains_.at(tool, language);
    if (language_ == nullptr) language_ = &language;
    readable_.insert(toolchain.readable.begin(), toolchain.readable.end());
    environment_.insert(language.environment.begin(), language.environment.end());
    return toolchain;
}

void ScriptAccess::add_script(const fs::path& script, std::string_view text) {
    readable_.insert(fs::canonical(script));
    add_namesakes(script);
    for (const std::string& line : pieces_of(text, "\n")) {
        if (line.starts_with('#') && !line.starts_with("#!")) continue;
        for (const std::string& word : pieces_of(line, " \t\"'`;&|<>(){}[],=!")) {
            add_word(script.parent_path(), word);
        }
        // A quoted path may hold spaces.
        for (const std::string& word : pieces_of(line, "\"'")) {
            add_word(script.parent_path(), word);
        }
    }
}

void ScriptAccess::apply_to(Program& program) const {
    Command& command = program.command;
    command.readable.assign(readable_.begin(), readable_.end());
    command.environment.insert(command.environment.end(), environment_.begin(), environment_.end());
    command.environment.push_back(path_variable(path_));
    if (language_ == nullptr) return;
    program.limits = with_allowances(program.limits, *language_);
    program.out_of_memory_signs = language_->out_of_memory_signs;
}

void ScriptAccess::add_word(const fs::path& folder, const std::string& word) {
    if (!seen_.insert(folder.native() + '\n' + word).second) return;
    const std::size_t slash = word.find('/');
    if (slash == 0) add_file(word);
    // "$here/name", and "/name" from "$(dirname $0)/name", are taken to be beside the script.
    const bool has_head = slash == 0 || (word[0] == '$' && slash != std::string::npos);
    add_file(folder / fs::path(has_head ? word.substr(slash) : word).relative_path());

    const Language* language = language_run_by(languages_, word);
    if (language == nullptr || slash != std::string::npos) return;
    try {
        if (const auto tool = find_on_path(word)) {
            path_.push_back(add_interpreter(*tool, *language).executable.parent_path());
        }
    } catch (const std::runtime_error&) {
        return;  // A word such as "node" need not be a command.
    }
}

// For a script that derives a name from its own, as in "$0.bin" or "${0%.sh}".
void ScriptAccess::add_namesakes(const fs::path& script) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(script.parent_path(), ignored)) {
        const fs::path stem = entry.path().stem();
        if (stem == script.stem() || stem == script.filename()) add_file(entry);
    }
}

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

// Zeros stand for whatever lies past the end of the file.
template <typename Record>
Record record_at(const Fd& file, std::uint64_t offset) {
    Record record{};
    [[maybe_unused]] const auto count =
        ::pread(file.get(), &record, sizeof record, static_cast<off_t>(offset));
    return record;
}

// The folders with colons between them, or nothing.
std::string rpath_of(const Fd& file) {
    const auto header = record_at<Elf64_Ehdr>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return "";
    if (header.e_ident[EI_CLASS] != ELFCLASS64) return "";
    const auto section_at = [&](std::size_t index) {
        return record_at<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
    };
    for (std::size_t index = 0; index < header.e_shnum; ++index) {
        const Elf64_Shdr section = section_at(index);
        if (section.sh_type != SHT_DYNAMIC) continue;
        for (std::uint64_t at = section.sh_offset;; at += sizeof(Elf64_Dyn)) {
            const auto entry = record_at<Elf64_Dyn>(file, at);
            if (entry.d_tag == DT_NULL) return "";
            if (entry.d_tag != DT_RUNPATH && entry.d_tag != DT_RPATH) continue;
            const auto text = record_at<std::array<char, PATH_MAX>>(
                file, section_at(section.sh_link).sh_offset + entry.d_un.d_val);
            return {text.data(), ::strnlen(text.data(), text.size())};
        }
    }
    return "";
}

bool is_library(const fs::path& file) {
    return is_named_as_library(file) && is_file_with(file, R_OK) &&
           first_bytes(file, elf_magic.size()) == elf_magic;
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

bool is_named_as_library(const fs::path& file) {
    return contains(file.filename().native() + '.', ".so.");
}

std::vector<fs::path> libraries_on_rpath(const fs::path& binary) {
    const std::string origin = fs::canonical(binary).parent_path();
    std::vector<fs::path> libraries;
    for (const std::string& written : pieces_of(rpath_of(open_to_read(binary)), ":")) {
        const std::string folder =
            replaced(replaced(written, "${ORIGIN}", "$ORIGIN"), "$ORIGIN", origin);
        std::error_code ignored;
        for (const auto& entry : fs::directory_iterator(folder, ignored)) {
            if (is_library(entry)) libraries.push_back(entry);
        }
    }
    return libraries;
}

}  // namespace grader
