#include "grader/run/prepared.h"

#include <poll.h>

#include <algorithm>
#include <stdexcept>

#include "grader/os/interrupt.h"
#include "grader/run/landlock.h"

namespace grader {

Prepared prepare(const Command& command) {
    std::vector<std::string> strings{command.directory.native()};
    strings.insert(strings.end(), command.arguments.begin(), command.arguments.end());
    strings.insert(strings.end(), command.environment.begin(), command.environment.end());
    const std::string path = std::string("PATH=") + system_path;
    for (const std::string_view setting : {path.c_str(), "LC_ALL=C.UTF-8"}) {
        const std::string_view name = setting.substr(0, setting.find('=') + 1);
        const auto sets_it = [&](const std::string& given) { return given.starts_with(name); };
        if (std::ranges::none_of(command.environment, sets_it)) strings.emplace_back(setting);
    }
    Prepared prepared{.command = command, .ruleset = make_ruleset(command)};
    for (const std::string& text : strings) prepared.strings.append(text.c_str()).push_back('\0');
    return prepared;
}

void send_request(int spawner, const Prepared& prepared, const Limits& limits,
                  std::vector<int> fds) {
    const Request request{.limits = limits,
                          .argument_count = prepared.command.arguments.size(),
                          .is_server = fds.size() == server_fds};
    if (prepared.ruleset) fds.push_back(prepared.ruleset.get());
    send_message(spawner, request, prepared.strings, fds);
}

Message<Reply> await_reply(int spawner) {
    std::array<pollfd, 2> watched{{{spawner, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
    while (watched[0].revents == 0) {
        poll(watched.data(), watched.size(), -1);
        throw_if_interrupted();
    }
    std::optional<Message<Reply>> reply = receive_message<Reply>(spawner);
    if (!reply) throw std::runtime_error("the spawner was killed in the middle of a run");
    if (reply->header.failed) throw std::runtime_error(reply->bytes);
    return std::move(*reply);
}

}  // namespace grader
