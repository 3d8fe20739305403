#include "generator/suite/situations.h"

#include <algorithm>
#include <array>
#include <bit>

#include "generator/route.h"
#include "generator/suite/traits.h"

namespace generator {
namespace {

using snake::Cell;
using snake::Ending;
using snake::Game;
using snake::limits;
using snake::Step;

enum class Event {
    // A game has only one ending, which makes these the scarce ones.
    wall,
    bite,
    tail_bite,
    body_bite,
    bitten_cell_laid,
    // The head enters the cell that the tail has just left, or the one before that.
    near_miss,
    wide_miss,
    // As close, but the tail left a second earlier and then stood still for an apple.
    near_miss_after_eating,
    left_turn,
    right_turn,
    move,
    // Solutions often play the seconds after the last turn in a loop of their own.
    last_run,
    last_run_before_tail_bite,
    // The tail leaves a cell that the head enters again.
    cell_freed,
    // Before a bite on the tail, where one cell too few would survive.
    move_before_tail_bite,
    apple_before_tail_bite,
    // Before a near miss, where one cell too many would be fatal.
    move_before_near_miss,
    apple_before_near_miss,
    count
};

// Of one situation of an event, by what goes with the event.
struct Worth {
    int trait;
    int trait_on_largest_board;
    int major_pair;
    int minor_pair;
    int length;
    int row_or_column;
};

// Endings are worth most, since a game has one ending and many moves.
constexpr Worth worth_of(Event event) {
    if (event == Event::wall) return {2000, 1000, 70, 12, 2, 2};
    if (event == Event::bite) return {2000, 1000, 60, 8, 120, 25};
    if (event == Event::tail_bite) return {10000, 5000, 50, 6, 80, 5};
    if (event == Event::body_bite) return {10000, 5000, 30, 3, 10, 2};
    if (event == Event::bitten_cell_laid) return {1000, 500, 12, 1, 10, 0};
    if (event == Event::near_miss) return {10000, 5000, 16, 2, 40, 5};
    if (event == Event::last_run) return {1000, 500, 12, 2, 2, 2};
    if (event == Event::wide_miss) return {100, 50, 0, 0, 0, 0};
    return {1000, 500, 4, 1, 10, 10};
}

constexpr int worth_of_bound = 20000;

// An event's groups: one for the pairs that begin with each trait, then these. Numbers up to 127
// take two groups.
constexpr int single_traits = static_cast<int>(Trait::count);
constexpr int single_traits_on_largest_board = single_traits + 1;
constexpr int lengths = single_traits_on_largest_board + 1;
constexpr int rows = lengths + 2;
constexpr int columns = rows + 2;
constexpr int groups_per_event = columns + 2;
constexpr int bounds_group = static_cast<int>(Event::count) * groups_per_event;

int worth_of_group(int id) {
    if (id == bounds_group) return worth_of_bound;
    const Worth worth = worth_of(static_cast<Event>(id / groups_per_event));
    const int group = id % groups_per_event;
    if (group < static_cast<int>(Trait::first_major)) return worth.minor_pair;
    if (group < single_traits) return worth.major_pair;
    if (group == single_traits) return worth.trait;
    if (group == single_traits_on_largest_board) return worth.trait_on_largest_board;
    return group < rows ? worth.length : worth.row_or_column;
}

class Tally {
public:
    void note(Event event, Traits traits, Cell cell, int length) {
        std::uint64_t* groups = &bits_[static_cast<int>(event) * groups_per_event];
        const auto note_number = [&](int first_group, int number) {
            groups[first_group + number / 64] |= std::uint64_t{1} << number % 64;
        };
        note_number(lengths, length);
        note_number(rows, cell.row);
        note_number(columns, cell.column);

        // Along a straight leg, little changes.
        Traits& last = last_traits_[static_cast<int>(event)];
        if (traits == last) return;
        last = traits;
        groups[single_traits] |= traits;
        if ((traits & only(Trait::size_100)) != 0) groups[single_traits_on_largest_board] |= traits;
        while (traits != 0) {
            const int first = std::countr_zero(traits);
            traits &= traits - 1;
            groups[first] |= traits;
        }
    }

    // A bound's bit is its place in the order noted, so every game must note the same ones.
    void note_bounds(std::initializer_list<bool> reached) {
        for (const bool each : reached) bits_[bounds_group] = bits_[bounds_group] << 1 | each;
    }

    Situations situations() const {
        Situations found;
        for (int id = 0; id <= bounds_group; ++id) {
            if (bits_[id] != 0 && worth_of_group(id) > 0) {
                found.push_back({bits_[id], id, worth_of_group(id)});
            }
        }
        return found;
    }

private:
    std::array<std::uint64_t, bounds_group + 1> bits_{};
    std::array<Traits, static_cast<int>(Event::count)> last_traits_{};
};

struct Played {
    const Game& game;
    snake::Playback playback = snake::play(game);
    std::vector<Moment> moments = moments_of(game, playback);

    const Step& step(int time) const { return playback.steps[time - 1]; }
    int length_before(int time) const { return time > 1 ? step(time - 1).length : 1; }

    // How many cells longer the snake would have to be to bite the cell that the head enters.
    std::optional<int> clearance(int time) const {
        if (moments[time].last_here < 0) return std::nullopt;
        return time - moments[time].last_here - length_before(time);
    }
};

template <typename List, typename Item>
Traits place_in_list(const List& list, const Item& item) {
    return only(Trait::first_in_list, item == list.front()) |
           only(Trait::last_in_list, item == list.back());
}

void note_ending(const Played& played, Tally& tally) {
    const snake::Outcome& end = played.playback.outcome;
    Moment last = played.moments[end.time];
    last.traits |= only(Trait::last_in_list, played.game.turns.back().time == end.time);
    if (end.ending == Ending::wall) {
        tally.note(Event::wall, last.traits, end.cell, end.length);
        return;
    }
    const int loop = end.time - last.last_here;
    const Traits traits = last.traits | only(Trait::next_to_tail, end.length == loop + 1) |
                          only(Trait::mid_body, loop > 8 && end.length > loop + 4) |
                          only(Trait::smallest_loop, loop == shortest_loop);
    tally.note(Event::bite, traits, end.cell, end.length);
    tally.note(end.ending == Ending::tail ? Event::tail_bite : Event::body_bite, traits, end.cell,
               end.length);
    if (last.last_here > 0) {
        tally.note(Event::bitten_cell_laid, played.moments[last.last_here].traits, end.cell,
                   played.length_before(last.last_here));
    }
}

// Goes backwards, since what follows a second decides whether it matters.
void note_moves(const Played& played, Tally& tally) {
    const snake::Outcome& end = played.playback.outcome;
    const bool before_tail_bite = end.ending == Ending::tail;
    bool before_near_miss = false;
    std::vector<bool> entered_again(end.time);
    for (int time = end.time - 1; time >= 1; --time) {
        const Step& step = played.step(time);
        const Moment& moment = played.moments[time];
        const int length = played.length_before(time);
        const auto note = [&](Event event, Traits more = 0) {
            tally.note(event, moment.traits | more, step.head, length);
        };
        const bool in_last_run = (moment.traits & only(Trait::after_last_turn)) != 0;
        note(in_last_run ? Event::last_run : Event::move);
        if (in_last_run && before_tail_bite) note(Event::last_run_before_tail_bite);
        if (step.turn) {
            note(*step.turn == snake::Side::left ? Event::left_turn : Event::right_turn,
                 place_in_list(played.game.turns, snake::Turn{time, *step.turn}));
        }
        if (step.ate) {
            const Traits listed = place_in_list(played.game.apples, step.head);
            if (before_tail_bite) note(Event::apple_before_tail_bite, listed);
            if (before_near_miss) note(Event::apple_before_near_miss, listed);
        } else {
            if (before_tail_bite) note(Event::move_before_tail_bite);
            if (before_near_miss) note(Event::move_before_near_miss);
            if (entered_again[time - length]) note(Event::cell_freed);
        }
        if (moment.last_here >= 0) entered_again[moment.last_here] = true;
        if (played.clearance(time) == 2) note(Event::wide_miss);
        if (played.clearance(time) == 1) {
            note(played.step(time - 1).ate ? Event::near_miss_after_eating : Event::near_miss);
            before_near_miss = true;
        }
    }
}

void note_bounds(const Played& played, Tally& tally) {
    const snake::Outcome& end = played.playback.outcome;
    const std::vector<snake::Turn>& turns = played.game.turns;
    const bool longest = end.length == longest_snake;
    const bool bitten = end.ending != Ending::wall;
    const bool on_start_cell = bitten && end.cell == snake::start_cell;
    tally.note_bounds({end.time == 2, end.time == 2 && played.game.apples.empty(),
                       turns.front().time == limits.turn_time.min,
                       turns.back().time == limits.turn_time.max,
                       turns.front().time == limits.turn_time.max,
                       turns.back().time == limits.turn_time.max && bitten, longest && bitten,
                       longest && played.clearance(end.time) == -1,
                       end.length == limits.apples.max && end.ending == Ending::tail,
                       on_start_cell && played.game.size == limits.size.max,
                       on_start_cell && played.game.size == limits.size.min});
}

// A solution that reads past the last turn takes what lies there for the second of one more. On the
// heap that is often the size of the next block, a number under 100, and whether it lies right
// behind the list depends on the parity of L. A single turn leaves its block half empty.
void note_overrun(const Played& played, Tally& tally) {
    const std::vector<snake::Turn>& turns = played.game.turns;
    const bool exposed = turns.size() > 1 && turns.back().time <= 10 &&
                         played.playback.outcome.time >= limits.size.max;
    tally.note_bounds({exposed && turns.size() % 2 == 0, exposed && turns.size() % 2 == 1});
}

// Whether dropping the first item changes the answer, and so does dropping the last.
template <typename Item>
bool ends_matter(const Game& game, std::vector<Item> Game::*list) {
    Game without_first = game;
    (without_first.*list).erase((without_first.*list).begin());
    Game without_last = game;
    (without_last.*list).pop_back();
    const int answer = snake::solve(game).time;
    return snake::solve(without_first).time != answer && snake::solve(without_last).time != answer;
}

}  // namespace

const int situation_group_count = bounds_group + 1;

Situations situations_of(const Game& game) {
    const Played played{game};
    Tally tally;
    note_ending(played, tally);
    note_moves(played, tally);
    note_bounds(played, tally);
    note_overrun(played, tally);
    return tally.situations();
}

bool ends_of_full_lists_matter(const Game& game) {
    if (std::ssize(game.turns) == limits.turns.max && !ends_matter(game, &Game::turns)) {
        return false;
    }
    return std::ssize(game.apples) < limits.apples.max ||
           snake::solve(game).length == longest_snake || ends_matter(game, &Game::apples);
}

}  // namespace generator
