// What a package says its cases are made from: BAPCtools' generators.yaml, or Polygon's commands.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grader/os/yaml.h"
#include "grader/problem/finding.h"
#include "grader/problem/test_set.h"

namespace grader {

// A program that prints an input. In its arguments, {seed} stands for a number.
struct GeneratorCommand {
    fs::path program;
    std::vector<std::string> arguments;
    // If it is built from these files alone, rather than from `program`.
    std::vector<fs::path> sources;
};

// Whether the word holds {seed}, or a form such as {seed:2}; and the word with the seed for those.
bool has_seed(const std::string& word);
std::string with_seed(std::string word, std::uint64_t seed);

// The endings of the files whose contents a list may give, without their first dot.
const std::vector<std::string>& content_keys();

// Gives the arguments that the case with that input would get. With `own_yaml`, that stands for the
// case's own settings file. Any number of jobs may call it at once.
using SettingsLookup =
    std::function<TestCase(const std::string& input, const std::optional<std::string>& own_yaml)>;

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

    // Whether the judge takes exactly the listed tests. Otherwise it takes whatever lies in the
    // data.
    bool defines_tests = false;
    // Whether the generators take their seed from all their arguments, as testlib's do.
    bool seeds_from_any_argument = false;
    // Reads the package's settings as they are now, but for the files that are going to be
    // `emptied`.
    std::function<SettingsLookup(const std::vector<std::string>& emptied)> read_settings;

    bool is_sound() const;
    // The commands that can make further inputs, once each. Nothing if the list has an error.
    std::vector<GeneratorCommand> seeded_commands() const;
};

}  // namespace grader
