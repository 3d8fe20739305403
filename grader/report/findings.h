// All that a check of files says. Each renderer turns this value, and nothing else, into text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace grader {

// Only an error fails the check.
enum class Severity { error, warning };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

// The texts may hold users' bytes. Each renderer makes them safe.
struct Finding {
    Severity severity = Severity::error;
    // Stable, such as "trailing-space".
    std::string code;
    // A file or a folder.
    std::string file;
    // From 1. Both are 0 where the finding is about the whole file.
    int line = 0;
    int column = 0;
    std::string message;
    // What to do about it.
    std::string remedy;
};

// A wrong solution that passes every case.
struct Survivor {
    std::string name;
    std::string family;
    std::string explanation;
};

// How many of the known wrong solutions the cases catch.
struct Strength {
    std::size_t cases = 0;
    std::size_t faults = 0;
    // The commonest first.
    std::vector<Survivor> survivors;

    std::size_t caught() const { return faults - survivors.size(); }
};

// A file that was rewritten, and the codes of the findings that this removed.
struct Fix {
    std::string file;
    std::vector<std::string> codes;
};

struct CheckReport {
    std::size_t file_count = 0;
    // What remains after the fixes.
    std::vector<Finding> findings;
    std::vector<Fix> fixes;
    std::optional<Strength> strength;

    std::size_t count(Severity severity) const {
        return std::count_if(findings.begin(), findings.end(),
                             [&](const Finding& each) { return each.severity == severity; });
    }

    bool ok() const { return count(Severity::error) == 0; }
};

}  // namespace grader
