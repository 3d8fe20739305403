// What each command declares. Its --help, the manual page and shell completion follow from this.
//
// Each command is one file here, which reads its flags (flags.h, options.h), calls grader/, and
// writes the reports (output.h). main.cpp turns exceptions into messages and exit codes. What is
// particular to Snake is behind snake/builtin.h.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags.h"

namespace cli {

enum class Exit { passed = 0, finding = 1, could_not_work = 2 };

// A line of --help.
struct Described {
    std::string term;
    std::string description;
};

struct Command {
    std::string name;
    // As in "[FILE...]".
    std::string operands;
    // One line, for the list of commands.
    std::string summary;
    std::vector<Flag> flags;
    // Whole lines, shown after the flags.
    std::string notes;
    // The words after the command's name, and what they do.
    std::vector<Described> examples;
    Exit (*run)(const Arguments&) = nullptr;
};

Command new_command();
Command describe_command();
Command gen_command();
Command solve_command();
Command grade_command();
Command stress_command();
Command check_command();
Command export_command();

inline std::vector<Command> all_commands() {
    return {new_command(),   describe_command(), gen_command(),   solve_command(),
            grade_command(), stress_command(),   check_command(), export_command()};
}

// Lays out --help.

Described describe(const Flag& flag);

// As in "snakejudge solve [FILE...] [FLAG...]".
std::string usage_of(const Command& command);

// Indented lines, with the descriptions one below the other.
std::string two_columns(const std::vector<Described>& rows);

// On a screen of too few `rows`, the notes make way for a line on how to read them.
std::string help_for(const Command& command, std::optional<std::size_t> rows = std::nullopt);

std::string overview_of(const std::vector<Command>& commands);

// The gen command, when it is given a package.

Exit run_gen_package(const Arguments& arguments);

}  // namespace cli
