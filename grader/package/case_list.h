// What a package says its cases are made from: BAPCtools' generators.yaml, or Polygon's commands.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/os/yaml.h"
#include "grader/package/package.h"
#include "grader/problem/finding.h"

namespace grader {

// Paths given as strings are relative to the package. An ending is as in ".in".
struct ListedCase {
    std::string input;
    std::string answer;
    int line = 0;
    // Its files come from these three, and a later one replaces an earlier one's.
    std::optional<GeneratorCommand> command;
    // If the command writes several inputs, the name of the file that holds this one.
    std::string from_file;
    // An input, with the files of the same name beside it.
    fs::path copy;
    std::map<std::string, std::string> contents;
    std::uint64_t seed = 0;
    // A generator that fails gets the next seed, up to this many in all.
    int tries = 1;
    // From one ending to another.
    std::map<std::string, std::string> links;
    // Each ending with a pattern that the file must hold.
    std::vector<std::pair<std::string, std::string>> matches;
    // What writes the answer. If it is not set, the accepted solution; if it names no program,
    // nothing.
    std::optional<GeneratorCommand> solution;

    std::string path_of(const std::string& ending) const;
    // Otherwise the user keeps its input in the data.
    bool has_recipe() const { return command || !copy.empty() || contents.contains(".in"); }
    // By ending, those that there are.
    std::map<std::string, fs::path> files_to_copy() const;
};

struct CaseList {
    // Empty if the package has none.
    fs::path file;
    std::vector<ListedCase> cases;
    // The contents of the groups' settings files.
    std::map<std::string, std::string> settings;
    // For each included input, the index of its case.
    std::map<std::string, std::size_t> includes;
    // Where each group's key `data` stands, by the group's folder.
    std::map<std::string, Position> data_keys;
    // Whether a slip may have hidden some cases, so that the list cannot say what is unwanted.
    bool may_lack_cases = false;
    // If any is an error, the rest is not to be used.
    std::vector<Finding> findings;

    bool is_sound() const;
};

CaseList case_list_of(const Package& package);

// Once each. Nothing if the list has an error.
std::vector<GeneratorCommand> seeded_commands_of(const Package& package);

}  // namespace grader
