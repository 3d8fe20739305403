#include "grader/run/server.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "grader/os/files.h"
#include "grader/os/interrupt.h"
#include "grader/os/text.h"
#include "grader/run/meter.h"

namespace grader {
namespace {

using namespace std::chrono_literals;

// Most cases end sooner, and their own totals are all that is needed.
constexpr Clock::duration first_sample = 5ms;
constexpr double starting_seconds = 10;
constexpr std::size_t longest_line = 128;

// For a server's whole life. These hold even while the grader is suspended and meters nothing.
Limits backstop(Limits limits) {
    limits.stack_bytes = limits.stack_size();
    limits.memory_bytes = 2 * limits.memory_bytes + 64 * std::int64_t{mib};
    limits.cpu_seconds = 4 * limits.cpu_seconds + 300;
    return limits;
}

// This also rewinds a file that is empty.
std::int64_t seek_end(const Fd& file) {
    return checked(lseek(file.get(), 0, SEEK_END), "lseek");
}

void make_empty(const Fd& file) {
    if (seek_end(file) == 0) return;
    checked(ftruncate(file.get(), 0), "ftruncate");
    seek_end(file);
}

void add_report(const ServerReport& report, const Limits& limits, std::int64_t output_bytes,
                Usage& usage) {
    usage.exit_code = static_cast<int>(report.exit_code);
    usage.signal = static_cast<int>(report.signal);
    usage.cpu_ms = std::max(usage.cpu_ms, static_cast<double>(report.cpu_microseconds) / 1000);
    usage.memory_kib = std::max(usage.memory_kib, report.peak_kib);
    usage.exceeded = limits.exceeded_by(output_bytes, usage.memory_kib * 1024, usage.cpu_ms / 1000);
}

std::string trouble_with(std::string_view line) {
    if (line.empty()) return "the server ends in the middle of a case";
    if (line == "cold\n") return "the solution does things that need a process of its own";
    return "the server's answers make no sense";
}

}  // namespace

std::optional<ServerReport> parse_server_report(std::string_view line) {
    ServerReport report;
    for (std::int64_t* field : {&report.exit_code, &report.signal, &report.cpu_microseconds,
                                &report.peak_kib, &report.reusable}) {
        const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), *field);
        if (error != std::errc() || *field < 0) return std::nullopt;
        line.remove_prefix(end - line.data());
        if (!line.starts_with(field == &report.reusable ? '\n' : ' ')) return std::nullopt;
        line.remove_prefix(1);
    }
    if (!line.empty() || report.exit_code > 255 || report.signal > 255) return std::nullopt;
    return report;
}

Server::Server(const Command& command, const Limits& limits)
    : limits_(limits),
      input_(memory_file("input")),
      input_reader_(open_to_read(fmt::format("/proc/self/fd/{}", input_.get()))),
      output_(memory_file("output")),
      errors_(memory_file("errors")) {
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = Fd(ends[0]);
    {
        const Fd theirs(ends[1]);
        send_request(spawner_.socket(), prepare(command), backstop(limits),
                     {input_reader_.get(), output_.get(), errors_.get(), theirs.get()});
    }
    group_ = await_reply(spawner_.socket()).header.group;

    Limits starting = limits;
    starting.cpu_seconds = starting_seconds;
    const std::string greeting = await_line(starting).line;
    if (greeting == "ready\n") return;
    const std::string errors = contents_of(errors_, 16 * kib);
    const std::vector<std::string> lines = pieces_of(errors, "\r\n");
    const std::string cause = lines.empty() ? "" : printable(start_of(lines.back(), 200));
    if (greeting == "cold\n" && !cause.empty()) throw std::runtime_error(cause);
    throw std::runtime_error("the server does not start" + (cause.empty() ? "" : ": " + cause));
}

void Server::set_up_files(std::string_view input) {
    const auto size = std::ssize(input);
    if (checked(pwrite(input_.get(), input.data(), size, 0), "a program's input") != size) {
        throw std::runtime_error("no room for a program's input");
    }
    checked(ftruncate(input_.get(), size), "ftruncate");
    checked(lseek(input_reader_.get(), 0, SEEK_SET), "lseek");
    make_empty(output_);
    make_empty(errors_);
}

Server::Answer Server::await_line(const Limits& limits) {
    const Clock::time_point started = Clock::now();
    Clock::time_point next_sample = started + first_sample;
    Meter meter(limits);
    Answer answer;
    for (bool sampled = false; answer.usage.exceeded == Exceeded::nothing;) {
        std::array<pollfd, 2> watched{{{socket_.get(), POLLIN, 0}, {interrupt_fd(), POLLIN, 0}}};
        const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_sample - Clock::now());
        poll(watched.data(), watched.size(), static_cast<int>(std::max(wait, 0ms).count()));
        throw_if_interrupted();
        if (watched[0].revents != 0) {
            std::array<char, longest_line> buffer;
            const ssize_t size = read(socket_.get(), buffer.data(), buffer.size());
            if (size <= 0) return {};
            answer.line.append(buffer.data(), size);
            if (answer.line.ends_with('\n') || answer.line.size() >= longest_line) break;
            continue;
        }
        const Clock::time_point now = Clock::now();
        const std::vector<Process> processes = processes_in_group(group_);
        const auto server = std::ranges::find(processes, group_, &Process::id);
        if (!std::exchange(sampled, true) && server != processes.end()) meter.discount(*server);
        meter.add_sample(processes, seconds_since(started));
        answer.usage.exceeded = meter.exceeded(size_of(output_.get()));
        next_sample = sample_after(now, started);
    }
    answer.usage.cpu_ms = 1000 * meter.cpu_seconds();
    answer.usage.wall_ms = 1000 * seconds_since(started);
    answer.usage.memory_kib = meter.memory_bytes() / 1024;
    return answer;
}

Served Server::run(std::string_view input, double cpu_seconds) {
    Limits limits = limits_;
    limits.cpu_seconds = cpu_seconds;
    set_up_files(input);
    if (send(socket_.get(), "r", 1, MSG_NOSIGNAL) != 1) return {.trouble = trouble_with("")};
    auto [line, usage] = await_line(limits);

    const std::int64_t output_bytes = size_of(output_.get());
    const std::int64_t error_bytes = size_of(errors_.get());
    // Here stderr is a file, so it has the limit of one.
    if (error_bytes > limits.output_bytes) return {.trouble = "the solution floods stderr"};
    Served served;
    if (usage.exceeded == Exceeded::nothing) {
        const std::optional<ServerReport> report = parse_server_report(line);
        if (!report) return {.trouble = trouble_with(line)};
        add_report(*report, limits, output_bytes + (limits.counts_errors ? error_bytes : 0), usage);
        served.reusable = report->reusable != 0;
        if (!served.reusable) served.trouble = "each case needs a new server";
    }
    served.execution = {usage, contents_of(output_, std::min(output_bytes, limits.output_bytes)),
                        contents_of(errors_, error_bytes)};
    cut_middle(served.execution->errors);
    return served;
}

}  // namespace grader
