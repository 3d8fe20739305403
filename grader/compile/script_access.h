// Lets a script read the programs and sources that it names. Never their folders, which may hold
// answers.
#pragma once

#include <set>

#include "grader/compile/program.h"
#include "grader/compile/toolchain.h"

namespace grader {

// Of a script, only this much is searched for the programs that it starts.
inline constexpr std::size_t searched_script_bytes = 64 * kib;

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

}  // namespace grader
