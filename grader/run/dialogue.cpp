// The bytes pass through this process, which is how it can show the dialogue and see a deadlock.
#include "grader/run/dialogue.h"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "grader/os/interrupt.h"
#include "grader/run/meter.h"
#include "grader/run/prepared.h"
#include "grader/run/processes.h"
#include "grader/run/spawner.h"

namespace grader {
namespace {

// What a side may print before the other reads, as with the pipes of problemtools.
constexpr std::size_t most_unread_bytes = mib;
constexpr std::size_t kept_dialogue_bytes = kib;
constexpr int silence_ms = 50;
constexpr double longest_deadlock_seconds = 3;
// After a solution has failed by itself, only a crash of the interactor could change the verdict.
constexpr double last_word_seconds = 2;

struct Side {
    Side(const Speaker& speaker, char its_mark) : mark(its_mark) {
        std::array<int, 2> ends{};
        checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
        input_reader = Fd(ends[0]);
        input = Fd(ends[1]);
        checked(pipe2(ends.data(), O_CLOEXEC), "pipe");
        output = Fd(ends[0]);
        const Fd output_writer(ends[1]);
        for (const Fd* own : {&input, &output}) fcntl(own->get(), F_SETFL, O_NONBLOCK);

        Limits limits = speaker.limits;
        limits.may_wait = true;
        send_request(spawner.socket(), prepare(speaker.command), limits,
                     {input_reader.get(), output_writer.get()});
        group = await_reply(spawner.socket()).header.group;
    }

    void stop() const {
        if (!ended) kill(-group, SIGKILL);
    }

    char mark;
    Spawner spawner{false};
    pid_t group = 0;
    Fd input;
    // Held so that writing to a side that has ended raises no SIGPIPE.
    Fd input_reader;
    Fd output;
    // What the other side has printed, and the pipe has not yet taken.
    std::string unread;
    std::optional<Execution> ended;
};

struct Transcript {
    std::string text;
    char last_mark = 0;

    void add(char mark, std::string_view bytes) {
        bytes.remove_prefix(bytes.size() - std::min(bytes.size(), kept_dialogue_bytes));
        for (const char byte : bytes) {
            const bool starts_line = text.empty() || text.back() == '\n';
            if (!starts_line && mark != last_mark) text += '\n';
            if (starts_line || mark != last_mark) text += mark;
            text += byte;
            last_mark = mark;
        }
        if (text.size() > 2 * kept_dialogue_bytes) {
            // The line that is cut keeps its mark.
            const std::size_t cut = text.size() - kept_dialogue_bytes;
            const std::size_t start = text.rfind('\n', cut - 1) + 1;
            text = text[start] + text.substr(std::max(cut, start + 1));
        }
    }
};

void pass_on(Side& from, Side& to, bool has_printed, Transcript& transcript) {
    if (has_printed) {
        std::array<char, 64 * kib> buffer;
        const ssize_t count = read(from.output.get(), buffer.data(), buffer.size());
        if (count == 0) from.output = Fd();
        if (count > 0) {
            transcript.add(from.mark, {buffer.data(), buffer.data() + count});
            to.unread.append(buffer.data(), count);
        }
    }
    if (to.ended) to.unread.clear();
    if (!to.unread.empty()) {
        const ssize_t count = write(to.input.get(), to.unread.data(), to.unread.size());
        to.unread.erase(0, std::max<ssize_t>(count, 0));
    }
    if (from.ended && !from.output && to.unread.empty()) to.input = Fd();
}

// Moves what is ready to move. Returns false if nothing happened for a while.
bool relay(std::array<Side*, 2> sides, Transcript& transcript) {
    std::array<pollfd, 6> watched{};
    for (std::size_t i = 0; i < 2; ++i) {
        const Side& side = *sides[i];
        const bool has_room = sides[1 - i]->unread.size() < most_unread_bytes;
        watched[i] = {side.ended ? -1 : side.spawner.socket(), POLLIN, 0};
        watched[2 + i] = {has_room ? side.output.get() : -1, POLLIN, 0};
        watched[4 + i] = {side.unread.empty() ? -1 : side.input.get(), POLLOUT, 0};
    }
    const int events = poll(watched.data(), watched.size(), silence_ms);
    throw_if_interrupted();
    for (std::size_t i = 0; i < 2; ++i) {
        if (watched[i].revents == 0) continue;
        Message<Reply> reply = await_reply(sides[i]->spawner.socket());
        sides[i]->ended = {.usage = reply.header.usage, .errors = std::move(reply.bytes)};
        // One at a time, so that the caller sees which was first.
        break;
    }
    for (std::size_t i = 0; i < 2; ++i) {
        pass_on(*sides[i], *sides[1 - i], watched[2 + i].revents != 0, transcript);
    }
    return events != 0;
}

bool is_busy(const Side& side) {
    return !side.ended && scheduling_of(processes_in_group(side.group)).busy;
}

}  // namespace

Dialogue converse(const Speaker& solution, const Speaker& interactor,
                  const std::set<int>& accepting_codes) {
    Side judge(interactor, '<');
    Side player(solution, '>');
    Transcript transcript;
    Dialogue dialogue;
    // The seconds in which both slept: in all, and since either last did anything.
    double idle = 0;
    double stuck = 0;
    Side* stopped = nullptr;
    Clock::time_point failed_at = Clock::now();
    while (!judge.ended || !player.ended || player.output) {
        const bool is_active =
            relay({&judge, &player}, transcript) || is_busy(player) || is_busy(judge);
        stuck = is_active ? 0 : stuck + silence_ms / 1000.0;
        idle += is_active ? 0 : silence_ms / 1000.0;
        if (judge.ended && !player.ended && !std::exchange(dialogue.interactor_ended_first, true)) {
            const Usage& usage = judge.ended->usage;
            if (usage.signal != 0 || !accepting_codes.contains(usage.exit_code)) player.stop();
        }
        if (!player.ended || player.ended->succeeded()) failed_at = Clock::now();
        if (!judge.ended && seconds_since(failed_at) > last_word_seconds) {
            dialogue.interactor_was_cut_short = true;
            judge.stop();
        }
        // Not at once, or an interactor that closes its output as it exits could seem to end
        // second.
        if (stuck > 0 && !judge.output && player.unread.empty()) player.input = Fd();

        const Limits& limits = player.ended ? interactor.limits : solution.limits;
        const bool is_deadlock = !player.ended && stuck > longest_deadlock_seconds;
        if (!is_deadlock && idle <= limits.wall_seconds()) continue;
        Side& waiting = player.ended ? judge : player;
        waiting.stop();
        if (stopped == nullptr) stopped = &waiting;
        idle = stuck = 0;
    }
    if (stopped != nullptr) stopped->ended->usage.exceeded = Exceeded::wall_time;
    dialogue.solution = std::move(*player.ended);
    dialogue.interactor = std::move(*judge.ended);
    dialogue.ending = std::move(transcript.text);
    return dialogue;
}

}  // namespace grader
