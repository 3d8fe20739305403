// write_manual FILE VERSION: writes the manual page from the commands' own tables, at build time.
#include <fmt/format.h>

#include "cli/command.h"
#include "grader/os/files.h"
#include "grader/os/text.h"

namespace cli {
namespace {

// As text lines of roff, which gives a meaning to a backslash, a hyphen and a leading dot or quote.
std::string roff(std::string_view text) {
    std::string lines;
    for (const std::string_view line : grader::lines_of(text)) {
        lines += fmt::format("\\&{}\n",
                             grader::replaced(grader::replaced(line, "\\", "\\e"), "-", "\\-"));
    }
    return lines;
}

std::string entry(const Described& item) {
    return fmt::format(".TP\n.B\n{}{}", roff(item.term), roff(item.description));
}

// Prose is filled anew to the reader's width. An indented line is a term and its description.
std::string notes_of(const Command& command) {
    std::string text = ".PP\n";
    bool is_in_table = false;
    for (const std::string_view line : grader::lines_of(command.notes)) {
        if (line.starts_with("  ")) {
            const std::size_t gap = line.find("  ", 2);
            text += entry({std::string(line.substr(2, gap - 2)),
                           std::string(line.substr(line.find_first_not_of(' ', gap)))});
        } else {
            text += is_in_table ? ".PP\n" : "";
            text += roff(line);
        }
        is_in_table = line.starts_with("  ");
    }
    return text;
}

std::string section_for(const Command& command) {
    std::string text = fmt::format(".SS {}\n{}", command.name, roff(command.summary + '.'));
    for (const Flag& flag : command.flags) text += entry(describe(flag));
    text += notes_of(command) + ".PP\nExamples:\n";
    for (const Described& example : command.examples) {
        text += entry(
            {fmt::format("snakejudge {} {}", command.name, example.term), example.description});
    }
    return text;
}

std::string manual_page(std::string_view version) {
    std::string synopsis;
    std::string sections;
    for (const Command& command : all_commands()) {
        synopsis += roff(usage_of(command));
        sections += section_for(command);
    }
    return fmt::format(
        ".TH SNAKEJUDGE 1 \"\" \"snakejudge {}\"\n"
        ".SH NAME\nsnakejudge \\- prepare, check and stress-test contest problems\n"
        ".SH SYNOPSIS\n.nf\n{}.fi\n.SH COMMANDS\n{}.SH EXIT STATUS\n{}{}{}.SH FILES\n{}{}{}",
        version, synopsis + roff("snakejudge --help | --version"), sections,
        entry({"0", "All passed."}), entry({"1", "A solution failed, or check found an error."}),
        entry({"2", "The job could not be done."}),
        entry({"~/.cache/snakejudge", "Compiled programs; follows XDG_CACHE_HOME."}),
        entry({"~/.config/snakejudge/languages.yaml", "Your languages; follows XDG_CONFIG_HOME."}),
        entry({"share/doc/snakejudge", "The full manual, below the installation's prefix."}));
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    grader::write_file(argv[1], cli::manual_page(argv[2]));
}
