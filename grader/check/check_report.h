// All that a check of files says. Each renderer turns this value, and nothing else, into text.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grader/judge/result.h"
#include "grader/judge/verdict.h"
#include "grader/problem/finding.h"

namespace grader {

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

struct CheckedSubmission {
    // As in "accepted/a.cpp".
    std::string name;
    // At the package's time limit, with every run that was needed.
    Result result;
    // Otherwise the result has no verdict.
    bool was_judged = false;
    // Whether it is known to obey all its rules.
    bool as_expected = false;
    // What those ask, as in "some WA".
    std::string expected;
};

// The format of a package that could not be read.
inline constexpr const char* unread_format = "unread";

struct PackageFacts {
    std::string folder;
    std::string format;
    std::size_t cases = 0;
    std::vector<CheckedSubmission> submissions;
    // In seconds: the limit that verdicts are given at, and the least that leaves the margin.
    std::optional<double> time_limit;
    bool time_limit_is_stated = false;
    // By the user, in place of the package's.
    bool time_limit_is_given = false;
    std::optional<double> suggested_time_limit;
    // Of a Snake package.
    std::optional<Strength> strength;
    // As a contest's problems.yaml gives it.
    std::string label;
    // The greatest limit that is known to leave the upper margin. Empty if no submission bounds it.
    std::optional<double> greatest_time_limit;
    double accepted_margin = 1;
    double too_slow_margin = 1;
    // Each case's name, with the bytes of its input and its answer.
    std::vector<std::pair<std::string, std::pair<std::uintmax_t, std::uintmax_t>>> case_sizes;

    // Whether any limit keeps every rule.
    bool has_time_limit_range() const {
        return suggested_time_limit &&
               suggested_time_limit <= greatest_time_limit.value_or(*suggested_time_limit);
    }
};

struct CheckReport {
    // Those that were checked, with or without findings.
    std::vector<std::string> files;
    // What remains after the fixes.
    std::vector<Finding> findings;
    std::vector<Fix> fixes;
    // Of the folders that are not packages.
    std::optional<Strength> strength;
    std::vector<PackageFacts> packages;
    // How many findings were left out at the user's wish.
    std::size_t ignored = 0;

    std::size_t count(Severity severity) const {
        std::size_t total = 0;
        for (const Finding& each : findings) total += each.severity == severity ? each.count() : 0;
        return total;
    }

    bool ok() const { return count(Severity::error) == 0; }
};

std::vector<Finding> findings_of(const PackageFacts& package, const CheckReport& report);

// Names the files below `from` as if they lay below `to`, as those of a zip should be.
void move_files(CheckReport& report, const fs::path& from, const fs::path& to);

// Adds a report on other files.
void append(CheckReport& report, const CheckReport& more);

// Leaves out the findings with these codes. With `strict`, what was not checked becomes an error.
void weigh_findings(CheckReport& report, const std::vector<std::string>& ignored, bool strict);

// Adds a checked file to a report, or cleans it.

inline constexpr const char* cannot_fix_code = "cannot-fix";

struct CheckedFile {
    std::string name;
    std::vector<Finding> findings;
    // Set if there are findings, and these bytes would remove them all.
    std::optional<std::string> cleaned;
};

// Rewrites a file whose only faults are of form, and reports that or the failure. Returns whether
// the file was rewritten.
bool fix_file(CheckReport& report, const CheckedFile& file);

// With the findings that remain after `fix`.
void add_file(CheckReport& report, const CheckedFile& file, bool fix);

}  // namespace grader
