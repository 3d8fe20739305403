#include "grader/problem/case_list.h"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "grader/os/text.h"

namespace grader {
namespace {

const RE2& seed_pattern() {
    static const RE2 pattern(R"(\{seed(?::[0-9]+)?\})");
    return pattern;
}

}  // namespace

bool has_seed(const std::string& word) {
    return RE2::PartialMatch(word, seed_pattern());
}

std::string with_seed(std::string word, std::uint64_t seed) {
    RE2::GlobalReplace(&word, seed_pattern(), std::to_string(seed));
    return word;
}

const std::vector<std::string>& content_keys() {
    static const std::vector<std::string> keys = pieces_of(
        "in ans out in.statement ans.statement in.download ans.download interaction yaml hint desc",
        " ");
    return keys;
}

std::string ListedCase::path_of(const std::string& ending) const {
    if (ending == ".in" || ending == ".ans") return ending == ".in" ? input : answer;
    return fs::path(input).replace_extension().native() + ending;
}

std::map<std::string, fs::path> ListedCase::files_to_copy() const {
    std::vector<std::string> keys = content_keys();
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

std::vector<GeneratorCommand> CaseList::seeded_commands() const {
    if (!is_sound()) return {};
    std::vector<GeneratorCommand> commands;
    std::set<std::pair<fs::path, std::vector<std::string>>> seen;
    for (const ListedCase& each : cases) {
        if (!each.command || !each.from_file.empty()) continue;
        GeneratorCommand command = *each.command;
        if (seeds_from_any_argument) command.arguments.emplace_back("{seed}");
        std::vector<std::string> shape = command.arguments;
        if (std::erase_if(shape, has_seed) > 0 && seen.emplace(command.program, shape).second) {
            commands.push_back(command);
        }
    }
    return commands;
}

}  // namespace grader
