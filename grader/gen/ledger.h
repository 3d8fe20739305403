// Which of a package's files `gen` wrote, and from what. Any other file is the user's.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "grader/problem/case_list.h"
#include "grader/problem/problem.h"

namespace grader {

// In the package's folder. docs/gen.md has the format.
inline constexpr const char* ledger_name = ".snakejudge-gen";

// Paths are relative to the package.
class Ledger {
public:
    struct Entry {
        // Hashes, which are the same on every machine.
        std::string recipe;
        std::string contents;
        // Whether the file was there already, just as `gen` would have made it. Then `gen` keeps it
        // up to date, but never removes it.
        bool was_found = false;
    };

    // Throws if a newer version wrote it.
    explicit Ledger(fs::path package);

    const std::map<std::string, Entry>& entries() const { return entries_; }
    bool has_recipe(const std::string& path, const std::string& recipe) const;
    // Whether the file is there, and is as it was written but for what a checkout does to line
    // endings.
    bool is_untouched(const std::string& path) const;

    // It is appended at once, so a run that is killed loses nothing.
    void note(const std::string& path, const Entry& entry);
    void forget(const std::string& path);
    // Rewrites it with one line for each file, if anything was noted.
    void tidy() const;

private:
    fs::path package_;
    std::map<std::string, Entry> entries_;
    bool has_changed_ = false;
};

// Of a file's bytes, or of where a link leads. Empty only if nothing is there.
std::string fingerprint_of(const fs::path& file);
std::string fingerprint_of_bytes(std::string_view bytes);
std::string fingerprint_of_link(const fs::path& target);

// Of a program's sources, with any headers beside them.
std::string recipe_of(const GeneratorCommand& command, const Problem& package);
// Of all that the solution's answer to the input of that case is made from.
std::string recipe_of_answer(const GeneratorCommand& solution, const std::string& input,
                             const TestCase& like, const Problem& package);
// Of all that the case's files are made from, but for the answer's solution.
std::string recipe_of(const ListedCase& listed, const Problem& package);

// The faults of the list, and whether the data is missing or out of date with it. Nothing is run.
std::vector<Finding> findings_of_case_list(const Problem& package);

}  // namespace grader
