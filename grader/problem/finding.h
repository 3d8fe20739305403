// One fault of a problem's files. finding_kinds.h lists the kinds.
#pragma once

#include <string>
#include <string_view>

#include "grader/os/yaml.h"
#include "grader/problem/finding_kinds.h"

namespace grader {

// Only an error fails the check.
enum class Severity { error, warning };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

// As a warning, it names something that could not be checked, and lets the check pass.
inline constexpr const char* not_checked_code = "not-checked";
inline constexpr const char* unread_package_code = "unread-package";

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
    // How many more with this code the file has, which are not kept one by one.
    std::size_t more_alike = 0;
    // A valid input that shows it, where there is a small one.
    std::string input;

    std::size_t count() const { return 1 + more_alike; }
    bool is_unchecked() const { return code == not_checked_code || code == unread_package_code; }
};

struct Place {
    std::string path;
    Position position = {};
};

// A row of the table, named by its code. A code that is not in the table does not compile.
struct FindingCode {
    consteval FindingCode(const char* code) {
        while (finding_kinds.at(row).code != code) ++row;
    }

    std::size_t row = 0;
};

// With the table's remedy, unless a more exact one is given. A kind that may be either is an error.
Finding make_finding(FindingCode code, const Place& place, std::string message,
                     std::string remedy = "");

// For a kind that may be either.
Finding as_warning(Finding finding, bool is_warning = true);

// "a.in:3:4", as far as it is known.
std::string place_of(const Finding& finding);

}  // namespace grader
