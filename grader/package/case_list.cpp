#include "grader/package/case_list.h"

#include <algorithm>
#include <set>

#include "grader/os/shell.h"
#include "grader/package/generators_yaml.h"
#include "grader/stress/generators.h"

namespace grader {
namespace {

CaseList polygon_list(const Package& package) {
    CaseList list{package.folder / "problem.xml"};
    for (const auto& [test, command, line, from_file] : package.test_commands) {
        ListedCase& listed = list.cases.emplace_back(
            ListedCase{test.name, test.answer.file.lexically_relative(package.folder), line});
        listed.from_file = from_file;
        const Words words = shell_words(command).value_or(Words());
        if (words.empty()) continue;
        const auto generator = package.generators.find(fs::path(words[0]).stem());
        listed.command = {generator != package.generators.end()
                              ? generator->second
                              : package.folder / "files" / fs::path(words[0]).filename(),
                          {words.begin() + 1, words.end()}};
    }
    return list;
}

}  // namespace

std::string ListedCase::path_of(const std::string& ending) const {
    if (ending == ".in" || ending == ".ans") return ending == ".in" ? input : answer;
    return fs::path(input).replace_extension().native() + ending;
}

std::map<std::string, fs::path> ListedCase::files_to_copy() const {
    Words keys = content_keys();
    keys.insert(keys.end(), {"png", "jpg", "svg", "pdf"});
    std::map<std::string, fs::path> files;
    for (const std::string& key : keys) {
        const fs::path file = fs::path(copy).replace_extension(key);
        if (!copy.empty() && fs::is_regular_file(file)) files['.' + key] = file;
    }
    return files;
}

bool CaseList::is_sound() const {
    return std::ranges::count(findings, Severity::error, &Finding::severity) == 0;
}

CaseList case_list_of(const Package& package) {
    if (package.format == PackageFormat::polygon) return polygon_list(package);
    const fs::path file = package.folder / "generators" / "generators.yaml";
    return fs::is_regular_file(file)
               ? read_generators_yaml(package, file, read_file(file, max_yaml_bytes))
               : CaseList();
}

std::vector<GeneratorCommand> seeded_commands_of(const Package& package) {
    const CaseList list = case_list_of(package);
    if (!list.is_sound()) return {};
    std::vector<GeneratorCommand> commands;
    std::set<std::pair<fs::path, Words>> seen;
    for (const ListedCase& each : list.cases) {
        if (!each.command || !each.from_file.empty()) continue;
        GeneratorCommand command = *each.command;
        // testlib takes its seed from all the arguments, and passes over those that it does not
        // need.
        if (package.format == PackageFormat::polygon) command.arguments.emplace_back("{seed}");
        if (std::ranges::none_of(command.arguments, has_seed)) continue;
        Words shape = command.arguments;
        std::erase_if(shape, has_seed);
        if (seen.emplace(command.program, shape).second) commands.push_back(command);
    }
    return commands;
}

}  // namespace grader
