#include "grader/compile/script_access.h"

#include <stdexcept>

#include "grader/compile/executable.h"
#include "grader/compile/libraries.h"
#include "grader/os/text.h"

namespace grader {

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

}  // namespace grader
