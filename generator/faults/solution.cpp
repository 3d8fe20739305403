// Plays a game with one defect.
#include "generator/faults/solution.h"

#include <algorithm>
#include <array>
#include <iterator>

#include "generator/faults/catalogue.h"

namespace generator::faults {

using snake::Cell;
using snake::Heading;
using snake::Side;

namespace {

// By heading. Adding one is faster here than snake::ahead, which changes half a cell at a time.
constexpr std::array<Cell, 4> steps{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

bool steers_tail(Defect defect) {
    return defect == Defect::tail_copies_heading || defect == Defect::tail_never_turns ||
           defect == Defect::tail_turns_off_time || defect == Defect::tail_seeks_neighbour ||
           defect == Defect::tail_prefers_straight;
}

bool stops_silently(Defect defect) {
    return defect == Defect::gives_up_at_area || defect == Defect::last_run_to_area ||
           defect == Defect::last_run_to_second;
}

Memory& thread_memory() {
    thread_local Memory memory;
    return memory;
}

}  // namespace

Solution::Solution(const Model& model, const snake::Game& game, Memory& memory)
    : model_(model),
      board_(memory.board),
      turns_(misread_turns(model, game, memory.turns)),
      state_{game},
      queue_(memory.queue) {
    board_.clear();
    place_apples();
    queue_[0] = {snake::start_cell};
    if (!has(Defect::start_unmarked)) body_at(snake::start_cell).body = true;
    body_at(snake::start_cell).entered = 0;
    if (has(Defect::start_not_queued)) tail_ = 1;

    await_turn();
    if (has(Defect::turn_off_time)) make_turns();  // An early turn may precede the first move.
}

std::optional<int> Solution::answer() {
    const std::optional<int> stop = last_second();
    const int last_turn = has(Defect::turn_times_relative) ? snake::limits.turn_time.max
                                                           : state_.game.turns.back().time;
    const int size = state_.game.size;
    const int hung_at =
        last_turn + (has(Defect::rows_run_on) ? size * size : Memory::longest_last_run);
    const int limit = std::min(stop.value_or(hung_at), hung_at);
    while (state_.time < limit && !crashed_) {
        const Cell before = state_.head;
        if (play_second()) continue;
        if (!has(Defect::end_only_breaks_leg) || state_.next_turn_time < 0) return printed();
        // The collision ends only this leg: the next turn is made at once, and play goes on.
        state_.head = before;
        state_.next_turn_time = state_.time;
        make_turns();
    }
    hung_ = !crashed_ && state_.time != stop;
    if (crashed_ || hung_ || stops_silently(model_.defect)) return std::nullopt;
    return state_.time;
}

void Solution::place_apples() {
    const snake::Game& game = state_.game;
    for (int index = 0; index < std::ssize(game.apples); ++index) {
        const std::optional<Cell> cell = misplace_apple(model_, game, index);
        if (!cell) continue;
        if (has(Defect::apples_overrun_board) && !on_board(*cell, game.size)) crashed_ = true;
        // Marking the start cell overwrites an apple that has strayed there.
        if (*cell != snake::start_cell) apple_at(*cell) = static_cast<std::uint8_t>(index + 1);
    }
}

// Returns whether the game goes on.
bool Solution::play_second() {
    ++state_.time;
    const Cell step = steps[static_cast<int>(state_.heading)];
    state_.head = {state_.head.row + step.row, state_.head.column + step.column};
    state_.hit_wall = doomed_ || hits_wall();
    if (state_.hit_wall) {
        state_.ahead = {};
        return false;
    }
    state_.ahead = body_at(state_.head);
    if (has(Defect::apple_key_packed) || has(Defect::body_key_packed)) {
        state_.ahead.apple = apple_at(state_.head);
    }
    if (bites()) return false;
    if (shows(Defect::crashes)) crashed_ = true;

    const bool on_apple = state_.ahead.apple != 0;
    if (on_apple && shows(Defect::apple_kills)) return false;
    const bool grows = on_apple && eat();
    move_body(grows);
    if (on_apple && shows(Defect::apple_grows_late)) ++growth_due_;
    if (on_apple && shows(Defect::apple_takes_no_time)) {
        --state_.time;
    } else if (repeat_ || state_.next_turn_time == state_.time) {
        make_turns();
    }
    if (on_apple) {
        ++state_.apples_eaten;
        state_.last_meal_time = state_.time;
    }
    state_.length = neck_ - tail_ + 1;
    return true;
}

// Moves the head to the other side where the board wraps.
bool Solution::hits_wall() {
    Cell& head = state_.head;
    const int size = state_.game.size;
    const auto faulty = [&](Heading wall) {
        return (model_.amount & wall_bit(static_cast<int>(wall))) != 0;
    };
    if (on_board(head, size)) {
        return has(Defect::wall_too_near) &&
               ((faulty(Heading::down) && head.row == size) ||
                (faulty(Heading::right) && head.column == size)) &&
               shows(Defect::wall_too_near);
    }
    if (shows(Defect::wall_too_far)) {
        return head.row < (faulty(Heading::up) ? 0 : 1) ||
               head.column < (faulty(Heading::left) ? 0 : 1) ||
               head.row > size + (faulty(Heading::down) ? 1 : 0) ||
               head.column > size + (faulty(Heading::right) ? 1 : 0);
    }
    if (has(Defect::wall_wraps) && faulty(state_.heading)) {
        head = ahead(head, state_.heading, -size);
        return false;
    }
    if (has(Defect::negative_index_wraps)) {
        return std::max(head.row, head.column) > size || std::min(head.row, head.column) <= -size;
    }
    if (has(Defect::rows_run_on)) {
        if (head.column > size) head = {head.row + 1, 1};
        if (head.column < 1) head = {head.row - 1, size};
    }
    return !on_board(head, size);
}

bool Solution::bites() const {
    const Square& square = state_.ahead;
    if (square.entered < 0) return false;
    if (has(Defect::clock_wraps)) {
        return (state_.time - square.entered) % model_.amount <= state_.length;
    }
    if (!square.body) {
        const bool is_freed = model_.amount == 1 && state_.last_meal_time == state_.time - 1;
        return !is_freed && shows(Defect::vacated_cell_bites) && tail_ > 0 &&
               state_.head == queue_[tail_ - 1].cell;
    }
    if (shows(Defect::tail_cell_free) || has(Defect::tail_cell_wiped)) {
        return state_.head != queue_[tail_].cell;
    }
    return !shows(Defect::bite_missed);
}

// Returns whether the tail stays in this second.
bool Solution::eat() {
    if (has(Defect::apples_in_list_order) && state_.ahead.apple != state_.length) return false;
    if (!shows(Defect::apple_stays) && !has(Defect::apple_not_overwritten)) {
        apple_at(state_.head) = 0;
    }
    if (shows(Defect::apple_grows_twice)) ++growth_due_;
    return !shows(Defect::apple_no_growth) && !shows(Defect::apple_grows_late);
}

void Solution::move_body(bool grows) {
    const Cell head = state_.head;
    if (!grows && has(Defect::wrong_end_removed)) {
        body_at(queue_[neck_--].cell).body = false;
        grows = true;
    }
    queue_[++neck_] = {head, state_.heading};
    Square& square = body_at(head);
    square.entered = static_cast<std::int16_t>(state_.time);
    const bool hole = state_.ahead.apple != 0 &&
                      (shows(Defect::apple_leaves_hole) || has(Defect::apple_not_overwritten));
    square.body = !hole && !shows(Defect::cell_unmarked);

    if (grows || shows(Defect::tail_frozen)) return;
    if (growth_due_ > 0) {
        --growth_due_;
        return;
    }
    drop_tail();
    if (tail_ < neck_ && shows(Defect::tail_moves_twice)) drop_tail();
    // These solutions clear the tail before they mark the head, which may be on the same cell.
    if (has(Defect::tail_cell_free) || has(Defect::bite_missed)) square.body = true;
}

void Solution::drop_tail() {
    Cell cell = queue_[tail_].cell;
    if (has(Defect::ring_overflows)) {
        // The tail's slot holds the last cell that was written to it.
        cell = queue_[neck_ - (neck_ - tail_) % model_.amount].cell;
    } else if (steers_tail(model_.defect)) {
        cell = stray_tail_.cell;
        if (!on_board(cell, state_.game.size)) {
            crashed_ = true;
            return;
        }
        stray_tail_.heading = stray_tail_heading();
        stray_tail_.cell = ahead(cell, stray_tail_.heading);
    }
    if (!shows(Defect::tail_not_cleared, cell)) body_at(cell).body = false;
    if (has(Defect::apple_not_overwritten)) apple_at(cell) = 0;
    ++tail_;
}

Heading Solution::stray_tail_heading() {
    if (has(Defect::tail_copies_heading)) return state_.heading;
    if (has(Defect::tail_never_turns)) return snake::start_heading;
    if (has(Defect::tail_turns_off_time)) {
        return queue_[std::clamp(tail_ + 1 - model_.amount, 0, neck_)].heading;
    }
    Heading heading = has(Defect::tail_prefers_straight) ? stray_tail_.heading
                                                         : static_cast<Heading>(model_.amount);
    for (int tries = 0; tries < 4; ++tries) {
        if (body_at(ahead(stray_tail_.cell, heading)).body) break;
        heading = snake::turned(heading, snake::Side::right);
    }
    return heading;
}

void Solution::await_turn() {
    if (state_.turns_made == std::ssize(turns_)) {
        state_.next_turn_time = -1;
        return;
    }
    state_.next_turn_time = turns_[state_.turns_made].time;
    state_.next_turn_side = turns_[state_.turns_made].side;
    if (shows(Defect::turn_off_time)) state_.next_turn_time += model_.amount;
}

void Solution::make_turns() {
    if (repeat_) state_.heading = turned(*repeat_);
    if (!has(Defect::last_turn_forever)) repeat_.reset();
    while (state_.next_turn_time == state_.time) {
        if (shows(Defect::turn_blocks_queue)) return;
        const Side side = state_.next_turn_side;
        if (shows(Defect::turn_repeated) || shows(Defect::last_turn_forever)) repeat_ = side;
        state_.heading = turned(side);
        state_.last_turn_time = state_.time;
        ++state_.turns_made;
        await_turn();
        // Only a shifted turn can share its second with the next; other queues jam there.
        if (!has(Defect::turn_off_time)) return;
    }
}

Heading Solution::turned(Side side) {
    const Heading from = state_.heading;
    const bool left = side == Side::left;
    if (shows(Defect::turn_skipped)) return from;
    if (shows(Defect::turn_mirrored)) return snake::turned(from, left ? Side::right : Side::left);
    if (shows(Defect::turn_doubled)) return snake::turned(snake::turned(from, side), side);
    if (has(Defect::turn_entry_wrong) &&
        model_.amount / 4 == turn_entry(static_cast<int>(from), left, 0) / 4) {
        return static_cast<Heading>(model_.amount % 4);
    }
    if (left && shows(Defect::negative_heading)) crashed_ = true;
    if (left && shows(Defect::negative_heading_kills)) doomed_ = true;
    return snake::turned(from, side);
}

// The second after which the solution's loop runs out, if it has a bound.
std::optional<int> Solution::last_second() const {
    const int size = state_.game.size;
    const int last_turn = state_.game.turns.back().time;
    if (has(Defect::stops)) return model_.amount;
    if (has(Defect::stops_at_area) || has(Defect::gives_up_at_area)) {
        return size * size + model_.amount;
    }
    if (has(Defect::last_run_to_area) || has(Defect::last_run_cut_at_area)) {
        return std::max(last_turn, size * size + model_.amount);
    }
    if (has(Defect::last_run_to_second)) return std::max(last_turn, model_.amount);
    if (has(Defect::stops_at_last_turn)) return last_turn + model_.amount;
    if (has(Defect::last_run_short)) return last_turn + size + model_.amount;
    return std::nullopt;
}

std::optional<int> Solution::printed() const {
    const int time = state_.time;
    if (shows(Defect::crashes_at_end)) return std::nullopt;
    if (shows(Defect::answer_off)) return time + model_.amount;
    if (has(Defect::answer_wraps)) return time % model_.amount;
    if (has(Defect::answer_since_turn)) return time - std::max(state_.last_turn_time, 0);
    if (shows(Defect::answer_is_leg_end)) return std::max(time, state_.next_turn_time);
    return time;
}

}  // namespace generator::faults

// Inlining the whole game keeps its variables in registers.
[[gnu::flatten]] std::optional<int> generator::answer_with(const Fault& fault,
                                                           const snake::Game& game) {
    return faults::Solution(fault.model, game, faults::thread_memory()).answer();
}

bool generator::hangs_with(const Fault& fault, const snake::Game& game) {
    faults::Solution solution(fault.model, game, faults::thread_memory());
    return !solution.answer() && solution.hung();
}
