// The bytes pass through this process, which is how it can show the dialogue and see a deadlock.
#include "grader/run/dialogue.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sched.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>

#include "grader/os/interrupt.h"
#include "grader/run/meter.h"
#include "grader/run/processes.h"
#include "grader/run/spawner.h"

namespace grader {
namespace {

// What a side may print before the other reads, as with the pipes of problemtools.
constexpr std::size_t most_unread_bytes = mib;
constexpr int silence_ms = 50;
constexpr double longest_deadlock_seconds = 3;
// A shorter silence is mostly the time that the other side takes to wake, which is no one's fault.
constexpr double shortest_charged_silence = 0.002;
// An interactor that takes longer over one reply has paused, and is not merely asked too often.
constexpr double longest_reply_seconds = 1;
// After a solution has failed by itself, only a crash of the interactor could change the verdict.
constexpr double last_word_seconds = 2;

// Keeps this thread, and the programs that it starts, on one core. The two sides take turns, and to
// wake one on another core costs several times what a short exchange does.
class OneCore {
public:
    OneCore() {
        if (sched_getaffinity(0, sizeof allowed_, &allowed_) != 0) return;
        const std::scoped_lock lock(mutex);
        core_ = std::clamp(sched_getcpu(), 0, CPU_SETSIZE - 1);
        for (int other = 0; other < CPU_SETSIZE; ++other) {
            if (CPU_ISSET(other, &allowed_) && dialogues.at(other) < dialogues.at(core_)) {
                core_ = other;
            }
        }
        ++dialogues.at(core_);
        cpu_set_t own{};
        CPU_SET(core_, &own);
        sched_setaffinity(0, sizeof own, &own);
    }
    OneCore(const OneCore&) = delete;
    OneCore& operator=(const OneCore&) = delete;
    ~OneCore() {
        if (core_ < 0) return;
        sched_setaffinity(0, sizeof allowed_, &allowed_);
        const std::scoped_lock lock(mutex);
        --dialogues[core_];
    }

private:
    static inline std::mutex mutex;
    // How many are under way on each core.
    static inline std::array<int, CPU_SETSIZE> dialogues{};
    cpu_set_t allowed_{};
    int core_ = -1;
};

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

    Scheduling scheduling() const {
        return ended ? Scheduling() : scheduling_of(processes_in_group(group));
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
    std::int64_t printed_bytes = 0;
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
            from.printed_bytes += count;
        }
    }
    if (to.ended || !to.input) to.unread.clear();
    if (!to.unread.empty()) {
        const ssize_t count = write(to.input.get(), to.unread.data(), to.unread.size());
        to.unread.erase(0, std::max<ssize_t>(count, 0));
    }
}

// On one core, the side that was spoken to has mostly replied by the time that this thread runs
// again. To look there first spares the costliest call of an exchange. Returns whether it had.
bool relay_reply(Side& from, Side& to, Transcript& transcript) {
    if (!from.output || !from.unread.empty() || !to.unread.empty()) return false;
    const std::int64_t before = from.printed_bytes;
    pass_on(from, to, true, transcript);
    if (from.printed_bytes == before && from.output) {
        sched_yield();
        pass_on(from, to, true, transcript);
    }
    return from.printed_bytes > before;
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

// A dialogue under way, with the clocks that say who keeps whom waiting.
struct Conversation {
    const Speaker& solution;
    const Speaker& interactor;
    Side judge{interactor, '<'};
    Side player{solution, '>'};
    Transcript transcript;
    Dialogue dialogue;

    const Clock::time_point started = Clock::now();
    Clock::time_point last_word = started;
    Clock::time_point last_look = started;
    // The present silence is the solution's from here on, unless the interactor breaks it.
    Clock::time_point players_turn = started;
    std::optional<Clock::time_point> input_closed;
    std::size_t exchanges = 0;
    double player_seconds = 0;
    double judge_pause_seconds = 0;
    // What we stopped each side for.
    Exceeded player_exceeded = Exceeded::nothing;
    Exceeded judge_exceeded = Exceeded::nothing;

    double most_seconds() const { return 10 + 8 * solution.limits.cpu_seconds; }

    void stop_player(Exceeded exceeded, std::string stall = "") {
        player.stop();
        if (player_exceeded != Exceeded::nothing) return;
        player_exceeded = exceeded;
        dialogue.stall = std::move(stall);
    }

    void close_judges_input() {
        if (judge.ended || input_closed) return;
        judge.unread.clear();
        judge.input = Fd();
        input_closed = Clock::now();
    }

    // Each silence is charged to the side that breaks it, since the other was waiting for that.
    void exchange() {
        const std::int64_t by_player = player.printed_bytes;
        const std::int64_t by_judge = judge.printed_bytes;
        // Only the full look sees that a side has ended.
        const bool has_replied =
            ++exchanges % 64 != 0 &&
            (transcript.last_mark == judge.mark ? relay_reply(player, judge, transcript)
                                                : relay_reply(judge, player, transcript));
        if (!has_replied && !relay({&judge, &player}, transcript)) return;
        const Clock::time_point now = Clock::now();
        const double silence = std::chrono::duration<double>(now - players_turn).count();
        if (player.printed_bytes > by_player && judge.printed_bytes == by_judge &&
            silence > shortest_charged_silence) {
            player_seconds += silence;
        }
        last_word = players_turn = now;
        if (player.printed_bytes > solution.limits.output_bytes) stop_player(Exceeded::output);
    }

    void look_at_clocks() {
        const double passed = seconds_since(std::exchange(last_look, Clock::now()));
        const double silence = seconds_since(last_word);
        const Scheduling of_judge = judge.scheduling();
        const Scheduling of_player = player.scheduling();
        const bool judge_works = of_judge.busy || (of_judge.naps && !of_judge.waits_on_pipe);
        if (judge_works) players_turn = Clock::now();
        if (player.ended || (judge_works && silence > longest_reply_seconds)) {
            judge_pause_seconds += passed;
        }
        if (judge_pause_seconds - of_judge.seconds_waited_for_core >
                interactor.limits.wall_seconds() &&
            !judge.ended) {
            judge_exceeded = Exceeded::wall_time;
            judge.stop();
        }
        const bool is_silent = silence > silence_ms / 1000.0 && !judge_works && !of_player.busy;
        // Not at once, or an interactor that closes its output as it exits could seem to end
        // second.
        if (is_silent && !judge.output && player.unread.empty()) player.input = Fd();
        if (player.ended) {
            // After a crash, the interactor first gets to reply to what was printed before it.
            if (is_silent || seconds_since(started) > most_seconds()) close_judges_input();
            return;
        }
        const double own =
            player_seconds + seconds_since(players_turn) - of_player.seconds_waited_for_core;
        const double whole = seconds_since(started) - judge_pause_seconds -
                             of_player.seconds_waited_for_core - of_judge.seconds_waited_for_core;
        const bool is_deadlock = is_silent && of_player.waits_on_pipe && of_judge.waits_on_pipe &&
                                 silence > longest_deadlock_seconds;
        if (is_deadlock || (own > solution.limits.wall_seconds() && !of_player.busy)) {
            stop_player(Exceeded::wall_time,
                        !is_silent || of_player.naps
                            ? ""
                            : "it and the interactor both wait; flush the output after each line, "
                              "and read only what the interactor sends");
        } else if (whole > most_seconds()) {
            stop_player(Exceeded::wall_time,
                        fmt::format("still talking to the interactor after {:g} s of wall time",
                                    most_seconds()));
        }
    }

    void follow_endings(const std::set<int>& accepting_codes) {
        if (judge.ended && !input_closed && player_exceeded == Exceeded::nothing &&
            !std::exchange(dialogue.interactor_decided_alone, true)) {
            const Usage& usage = judge.ended->usage;
            if (usage.signal != 0 || !accepting_codes.contains(usage.exit_code)) player.stop();
        }
        if (judge.ended && !judge.output && player.unread.empty()) player.input = Fd();
        if (!player.ended) return;
        const bool has_failed = !player.ended->succeeded() || player_exceeded != Exceeded::nothing;
        if (player_exceeded != Exceeded::nothing ||
            (!has_failed && !player.output && judge.unread.empty())) {
            close_judges_input();
        }
        if (has_failed && !judge.ended && input_closed &&
            seconds_since(*input_closed) > last_word_seconds) {
            dialogue.interactor_was_cut_short = true;
            judge.stop();
        }
    }
};

}  // namespace

Dialogue converse(const Speaker& solution, const Speaker& interactor,
                  const std::set<int>& accepting_codes) {
    const OneCore core;
    Conversation talk{solution, interactor};
    while (!talk.judge.ended || !talk.player.ended || talk.player.output) {
        talk.exchange();
        talk.follow_endings(accepting_codes);
        if (seconds_since(talk.last_look) >= silence_ms / 1000.0) talk.look_at_clocks();
    }
    Dialogue dialogue = std::move(talk.dialogue);
    dialogue.solution = std::move(*talk.player.ended);
    dialogue.interactor = std::move(*talk.judge.ended);
    if (talk.player_exceeded != Exceeded::nothing) {
        dialogue.solution.usage.exceeded = talk.player_exceeded;
    }
    if (talk.judge_exceeded != Exceeded::nothing) {
        dialogue.interactor.usage.exceeded = talk.judge_exceeded;
    }
    dialogue.ending = std::move(talk.transcript.text);
    return dialogue;
}

}  // namespace grader
