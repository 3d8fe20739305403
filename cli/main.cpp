// Finds the command, runs it, and turns whatever goes wrong into a message and an exit status.
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/output.h"
#include "grader/os/interrupt.h"
#include "grader/report/terminal.h"

namespace cli {
namespace {

Exit run(const Command& command, const std::vector<std::string>& words) {
    try {
        std::vector<Flag> flags = command.flags;
        flags.push_back({.name = "help", .letter = 'h'});
        const Arguments arguments = parse_arguments(flags, words);
        if (arguments.has("help")) {
            print(help_for(command, grader::terminal_height(STDOUT_FILENO)));
            return Exit::passed;
        }
        return command.run(arguments);
    } catch (const UsageError& error) {
        throw UsageError(
            fmt::format("{}\nRun 'snakejudge {} --help' for usage.", error.what(), command.name));
    }
}

Exit dispatch(const std::vector<std::string>& words) {
    const std::vector<Command> commands = all_commands();
    if (words.empty()) {
        complain(overview_of(commands));
        return Exit::could_not_work;
    }
    if (words[0] == "--help" || words[0] == "-h") {
        print(overview_of(commands));
        return Exit::passed;
    }
    if (words[0] == "--version") {
        print("snakejudge " SNAKEJUDGE_VERSION "\n");
        return Exit::passed;
    }
    std::vector<std::string> names{"--help", "--version"};
    for (const Command& command : commands) {
        if (command.name == words[0]) return run(command, {words.begin() + 1, words.end()});
        names.push_back(command.name);
    }
    throw UsageError(fmt::format("unknown command '{}'{}\nRun 'snakejudge --help' for the list.",
                                 words[0], did_you_mean(words[0], names)));
}

// Or a file that we open would take the place of a closed stream, and receive what we print.
// These are opened for the wrong direction, so that using the stream still fails.
void fill_closed_streams() {
    for (int fd = 0; fd <= 2; ++fd) {
        if (fcntl(fd, F_GETFD) < 0) open("/dev/null", fd == 0 ? O_WRONLY : O_RDONLY);
    }
}

// Each job holds a dozen descriptors, and the usual soft limit of 1024 is too few for a big
// machine.
void allow_many_open_files() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
    cli::fill_closed_streams();
    cli::allow_many_open_files();
    try {
        grader::catch_interrupts();
        const cli::Exit status = cli::dispatch({argv + std::min(argc, 1), argv + argc});
        grader::throw_if_interrupted();
        return static_cast<int>(status);
    } catch (const grader::Interrupted& interrupted) {
        grader::die_of(interrupted);
    } catch (const std::exception& error) {
        cli::complain("snakejudge: " + cli::with_advice(error));
        return static_cast<int>(cli::Exit::could_not_work);
    }
}
