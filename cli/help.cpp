#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "grader/os/text.h"

namespace cli {
namespace {

Described spelled_out(const Command& command, const Described& example) {
    return {fmt::format("snakejudge {} {}", command.name, example.term),
            "# " + example.description};
}

}  // namespace

Described describe(const Flag& flag) {
    std::string term = "--" + flag.name;
    if (flag.letter != 0) term += fmt::format(", -{}", flag.letter);
    if (!flag.value.empty()) term += ' ' + flag.value;
    return {term, flag.help};
}

std::string usage_of(const Command& command) {
    return fmt::format("snakejudge {} {} [FLAG...]", command.name, command.operands);
}

std::string two_columns(const std::vector<Described>& rows) {
    std::size_t width = 0;
    for (const Described& row : rows) width = std::max(width, row.term.size());
    std::string text;
    for (const Described& row : rows) {
        text += fmt::format("  {:<{}}  {}\n", row.term, width, row.description);
    }
    return text;
}

std::string help_for(const Command& command, std::optional<std::size_t> rows) {
    std::vector<Described> flags(command.flags.size());
    std::transform(command.flags.begin(), command.flags.end(), flags.begin(), describe);
    std::vector<Described> examples(command.examples.size());
    std::transform(command.examples.begin(), command.examples.end(), examples.begin(),
                   [&](const Described& example) { return spelled_out(command, example); });

    const std::string head = fmt::format("Usage: {}\n{}.\n", usage_of(command), command.summary);
    const std::string tail = "Examples:\n" + two_columns(examples);
    std::string whole =
        fmt::format("{}\n{}\n{}\n{}", head, two_columns(flags), command.notes, tail);
    // The prompt takes a row too.
    if (!rows || grader::lines_of(whole).size() < *rows) return whole;
    // So do the examples that there is no room for, below three lines of headings and this one.
    const std::size_t room = std::max(*rows, flags.size() + 6) - flags.size() - 5;
    examples.resize(std::min(examples.size(), room));
    // With very many flags, even the summary has to go.
    return fmt::format("{}{}Examples:\n{}For more, run 'snakejudge {} --help | less'.\n",
                       flags.size() + 6 > *rows ? head.substr(0, head.find('\n') + 1) : head,
                       two_columns(flags), two_columns(examples), command.name);
}

std::string overview_of(const std::vector<Command>& commands) {
    std::vector<Described> summaries;
    std::string examples;
    for (const Command& command : commands) {
        summaries.push_back({command.name, command.summary});
        examples += fmt::format("  {}\n", spelled_out(command, command.examples.front()).term);
    }
    return fmt::format(
        "Usage: snakejudge COMMAND [ARGUMENT...]\n"
        "Prepares, checks and stress-tests contest problems. Snake is built in.\n\n"
        "{}\nExamples:\n{}\n"
        "Exit status: 0 all passed, 1 something failed, 2 the job could not be done.\n"
        "Run 'snakejudge COMMAND --help' for its flags, or 'snakejudge --version'.\n",
        two_columns(summaries), examples);
}

}  // namespace cli
