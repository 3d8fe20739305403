#include "cli/tests/invoke.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>

namespace cli {
namespace {

std::vector<std::string> environment_for(const Call& call) {
    std::vector<std::string> variables = call.environment;
    const auto add_unless_set = [&](std::string_view variable) {
        const std::string_view name = variable.substr(0, variable.find('=') + 1);
        const auto sets_it = [&](const std::string& other) { return other.starts_with(name); };
        if (std::none_of(variables.begin(), variables.end(), sets_it)) {
            variables.emplace_back(variable);
        }
    };
    add_unless_set("XDG_CACHE_HOME=" TEST_CACHE_DIR);
    add_unless_set("XDG_CONFIG_HOME=" TEST_CACHE_DIR "/no-config");
    add_unless_set("GITHUB_ACTIONS=");
    for (char** variable = environ; *variable != nullptr; ++variable) add_unless_set(*variable);
    return variables;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::transform(words.begin(), words.end(), pointers.begin(),
                   [](std::string& word) { return word.data(); });
    return pointers;
}

}  // namespace

Process::Process(const Call& call) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    const auto connect = [&](int fd, const grader::fs::path& chosen, const char* name) {
        const grader::fs::path own = streams_.path() / name;
        grader::write_file(own, fd == 0 ? call.input : "");
        posix_spawn_file_actions_addopen(&actions, fd, (chosen.empty() ? own : chosen).c_str(),
                                         (fd == 0 ? O_RDONLY : O_WRONLY) | O_NOCTTY, 0);
    };
    connect(0, call.stdin_file, "in");
    connect(1, call.stdout_file, "out");
    connect(2, call.stderr_file, "err");
    posix_spawn_file_actions_addchdir_np(&actions, call.directory.c_str());

    // Tests that a shell runs in the background inherit an ignored SIGINT.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);

    std::vector<std::string> words = call.arguments;
    words.insert(words.begin(), call.program.begin(), call.program.end());
    std::vector<std::string> variables = environment_for(call);
    const int error = posix_spawnp(&pid_, words[0].c_str(), &actions, &attributes,
                                   pointers_to(words).data(), pointers_to(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), words[0]);
}

Process::~Process() {
    if (pid_ == 0) return;
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
}

void Process::send(int signal) const {
    if (pid_ != 0) grader::checked(kill(pid_, signal), "kill");
}

Reply Process::wait() {
    int status = 0;
    grader::checked(waitpid(pid_, &status, 0), "waitpid");
    pid_ = 0;
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1,
            WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            grader::read_file(streams_.path() / "out", 256 * grader::mib),
            grader::read_file(streams_.path() / "err", 256 * grader::mib)};
}

std::string on_terminal(Call call, unsigned short rows, unsigned short columns) {
    const grader::Fd terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    grader::checked(unlockpt(terminal.get()), "unlockpt");
    const winsize size{.ws_row = rows, .ws_col = columns};
    grader::checked(ioctl(terminal.get(), TIOCSWINSZ, &size), "ioctl");
    call.stdout_file = call.stderr_file = ptsname(terminal.get());
    const Process process(call);

    std::string text;
    std::array<char, 256> buffer{};
    for (ssize_t count = 0; (count = read(terminal.get(), buffer.data(), buffer.size())) > 0;) {
        text.append(buffer.data(), count);
    }
    return text;
}

}  // namespace cli
