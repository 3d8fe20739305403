// What each command declares. Its --help, the manual page and shell completion follow from this.
#pragma once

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
Command gen_command();
Command solve_command();
Command grade_command();
Command stress_command();
Command check_command();
Command export_command();

inline std::vector<Command> all_commands() {
    return {new_command(),    gen_command(),   solve_command(), grade_command(),
            stress_command(), check_command(), export_command()};
}

}  // namespace cli
