// One fault of a problem's files.
#pragma once

#include <string>
#include <string_view>

namespace grader {

// Only an error fails the check.
enum class Severity { error, warning };

constexpr std::string_view name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

// The code of a finding that names what could not be checked. As a warning it lets the check pass,
// and as an error it says that too little could be checked for that.
inline constexpr const char* not_checked_code = "not-checked";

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
    bool is_unchecked() const { return code == not_checked_code; }
};

// "a.in:3:4", as far as it is known.
std::string place_of(const Finding& finding);

}  // namespace grader
