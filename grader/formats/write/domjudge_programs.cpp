#include "grader/formats/write/domjudge_programs.h"

#include <fmt/format.h>

#include "grader/compile/folder.h"
#include "grader/compile/language_file.h"
#include "grader/formats/write/shared_files.h"
#include "grader/os/shell.h"
#include "grader/os/text.h"

namespace grader {
namespace {

const std::string validator_folder = "output_validators/validator/";

// The lines that make `run` from the sources, or nothing for a language that a judgehost may lack.
std::string commands_to_build(const BuildFiles& files) {
    const Languages languages = languages_with({});
    const auto is_source = [&](const auto& file) { return language_of(languages, file.first); };
    const auto first = std::ranges::find_if(files, is_source);
    if (first == files.end()) return "";
    const Language& language = *is_source(*first);
    const Sources sources = sources_of_folder(files, language, languages);
    std::string units;
    for (const std::string& unit : sources.units) units += ' ' + shell_word("./" + unit);

    const auto runner = [](const std::string& command) {
        return fmt::format(
            "cat >run <<'END'\n#!/bin/sh\nhere=$(dirname \"$0\")\nexec {} \"$@\"\nEND\n", command);
    };
    if (language.name == "c") return fmt::format("gcc -O2 -o run{} -lm\n", units);
    if (language.name == "cpp") {
        return fmt::format("g++ -O2 -std=gnu++2b -o run{0} || g++ -O2 -o run{0}\n", units);
    }
    if (language.name == "python") {
        return runner("python3 \"$here\"/" + shell_word(sources.main_file));
    }
    if (language.name != "java") return "";
    return fmt::format("javac -encoding UTF-8 -d .{}\n", units) +
           runner("java -cp \"$here\" " + shell_word(sources.main_class.value_or("Main")));
}

// Every file gets a flat name, and the build script puts it back in its place.
void give_validator_a_build_script(Export& result) {
    BuildFiles files;
    for (const auto& [path, file] : result.files) {
        if (path.starts_with(validator_folder)) {
            files[path.substr(validator_folder.size())] = load(file.data);
        }
    }
    const bool has_scripts = files.contains("build") || files.contains("run");
    const bool is_nested =
        std::ranges::any_of(files, [](const auto& file) { return contains(file.first, "/"); });
    if (files.empty() || (has_scripts && !is_nested)) return;

    const std::string commands = has_scripts ? "" : commands_to_build(files);
    if (!has_scripts && commands.empty()) {
        result.warnings.emplace_back(
            "DOMjudge builds an output validator only in C, C++, Java or Python; give this one a "
            "build script");
        return;
    }

    std::string script = "#!/bin/sh\nset -e\n";
    for (const auto& [name, bytes] : files) {
        if (name != "build" && !contains(name, "/")) continue;
        auto moved = result.files.extract(validator_folder + name);
        const std::string flat = name == "build" ? "own-build" : replaced(name, "/", "--");
        if (name != "build") {
            script +=
                fmt::format("mkdir -p {} && mv {} {}\n", shell_word(fs::path(name).parent_path()),
                            shell_word(flat), shell_word(name));
        }
        moved.key() = validator_folder + flat;
        if (!result.files.insert(std::move(moved)).inserted) {
            throw std::runtime_error("the output validator has two files that become " + flat);
        }
    }
    if (files.contains("build")) script += "chmod +x own-build && ./own-build\n";
    result.write(validator_folder + "build", script + commands + "chmod +x run\n");
    result.files.at(validator_folder + "build").executable = true;
}

}  // namespace

void fit_programs_to_domjudge(Export& result) {
    give_validator_a_build_script(result);
    for (const auto& [path, file] : result.files) {
        const Words names = pieces_of(path, "/");
        if (names[0] != "submissions" || names.size() < 4) continue;
        result.listed_folders.insert(joined({names.begin(), names.begin() + 3}, "/") + '/');
        if (names.size() == 4) continue;
        result.notes.push_back("DOMjudge drops the folders within a submission, as of " + path);
    }
}

}  // namespace grader
