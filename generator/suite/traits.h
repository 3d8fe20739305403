// What is special about one second of a game: the conditions under which a fault might show.
#pragma once

#include <cstdint>
#include <vector>

#include "reference/simulate.h"

namespace generator {

// Faults depend less often on the minor traits, which come first. The sizes, the headings and the
// lengths are reached by counting from the first of them, so each run keeps its order.
enum class Trait {
    size_3,
    size_to_10,
    size_to_99,
    size_100,
    most_apples,
    nothing_eaten,
    everything_eaten,
    past_board_area,
    past_second_255,
    past_second_1000,
    past_second_9000,
    last_turn_was_left,
    last_turn_was_right,
    ate_on_this_leg,
    fills_board,
    snake_is_straight,
    // The head has been in this cell before. These say what it did there then.
    cell_seen_twice,
    cell_crossed_along,
    cell_crossed_against,
    cell_crossed_sideways,

    first_major,
    cell_had_apple = first_major,
    cell_had_no_apple,
    cell_had_turn,
    cell_had_no_turn,
    size_2,
    no_apples,
    one_turn,
    most_turns,
    heading_right,
    heading_down,
    heading_left,
    heading_up,
    start_cell,
    top_edge,
    bottom_edge,
    left_edge,
    right_edge,
    row_100,
    column_100,
    inside,
    after_turning,
    turn_is_due,
    turns_remain,
    before_first_turn,
    after_last_turn,
    eating,
    after_eating,
    // Neither eating nor turning in the second before.
    calm,
    length_1,
    length_2,
    length_3,
    length_4,
    length_5,
    length_to_31,
    length_to_63,
    length_to_99,
    length_100,
    length_101,
    // Of an apple or a turn.
    first_in_list,
    last_in_list,
    // Of a bite.
    next_to_tail,
    mid_body,
    smallest_loop,
    count
};

using Traits = std::uint64_t;

constexpr Traits only(Trait trait, bool holds = true) {
    return Traits{holds} << static_cast<int>(trait);
}

struct Moment {
    Traits traits = 0;
    // The second in which the head last entered this second's cell, or -1.
    int last_here = -1;
};

// Indexed by the second, so the first is the snake at rest on the start cell. In a last second that
// ends at a wall, the place is the cell before the wall.
std::vector<Moment> moments_of(const snake::Game& game, const snake::Playback& playback);

}  // namespace generator
