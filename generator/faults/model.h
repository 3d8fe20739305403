// A wrong solution as plain data: what goes wrong, and when.
#pragma once

#include <limits>
#include <string_view>

namespace generator::faults {

// The family tables say each in words. A comment here says what Model::amount is.
enum class Defect {
    none,

    // Bites.
    start_unmarked,
    start_not_queued,
    bite_missed,
    tail_cell_free,
    tail_cell_wiped,
    vacated_cell_bites,  // 1 if the cell is free once the tail has waited for an apple.
    clock_wraps,         // The modulus.
    cell_unmarked,
    body_key_packed,  // A Packing.

    // The tail.
    tail_not_cleared,
    tail_frozen,
    tail_moves_twice,
    wrong_end_removed,
    ring_overflows,  // The slots.
    tail_copies_heading,
    tail_never_turns,
    tail_turns_off_time,   // The cells by which it is late.
    tail_seeks_neighbour,  // The Heading tried first; the others follow clockwise.
    tail_prefers_straight,

    // Apples.
    apple_no_growth,
    apple_grows_twice,
    apple_grows_late,
    apple_stays,
    apple_leaves_hole,
    apple_not_overwritten,
    apple_kills,
    apple_takes_no_time,
    apples_in_list_order,
    apple_key_packed,  // A Packing.
    apples_shifted,    // The rows and columns added.
    apple_rows_shifted,
    apple_columns_shifted,
    apples_overrun_board,
    apples_transposed,
    apples_upside_down,
    one_apple_per_row,
    one_apple_per_column,

    // Turns.
    turn_skipped,
    turn_blocks_queue,
    turn_mirrored,
    turn_doubled,
    turn_repeated,
    turn_off_time,     // The seconds by which it is late.
    turn_entry_wrong,  // See turn_entry.
    negative_heading,
    negative_heading_kills,
    turn_times_relative,
    turn_time_wraps,  // The modulus.
    turn_time_cut,    // The first number with too many digits.
    turns_sorted_as_text,
    turns_keyed_by_letter,
    garbage_turn,  // Its second, negated for a left turn.
    last_turn_forever,

    // Walls. The first three take a set of wall_bit.
    wall_too_near,
    wall_too_far,
    wall_wraps,
    negative_index_wraps,
    rows_run_on,

    // The end of the game.
    answer_off,    // What is added.
    answer_wraps,  // The modulus.
    answer_since_turn,
    answer_is_leg_end,
    end_only_breaks_leg,
    stops,                 // The last second played.
    stops_at_area,         // The last second played, less N * N.
    gives_up_at_area,      // Likewise, but nothing is printed.
    last_run_to_area,      // Likewise, but only once the turns are used up.
    last_run_cut_at_area,  // Likewise, but the second reached is printed.
    last_run_to_second,    // The last second played once the turns are used up. Nothing is printed.
    stops_at_last_turn,    // The moves after it.
    last_run_short,        // The moves after the last turn, less N.
    crashes,
    crashes_at_end,
};

// A positive amount is the number by which the row is multiplied.
enum Packing { digits_joined = -1, digits_joined_from_zero = -2, size_less_one = -3 };

constexpr int wall_bit(int heading) {
    return 1 << heading;
}

// Headings are numbered as in snake::Heading.
constexpr int turn_entry(int from, bool left, int to) {
    return (from * 2 + (left ? 1 : 0)) * 4 + to;
}

// A number that can be read off a game in progress. Those that ask a question are 0 or 1.
enum class Measure {
    nothing,
    // The input.
    size,
    apple_count,
    turn_count,
    last_turn_time,
    // The cell in question: where the head is going, or the one that the tail is leaving.
    row,
    column,
    rows_below,
    columns_beyond,
    distance_from_start,
    in_corner,
    entered,  // The second in which the head was last there.
    loop,     // The seconds since then.
    cells_from_tail,
    apple_number,  // Its place in the input, from 1.
    apples_listed_after,
    // The snake, before it grows.
    time,
    heading,
    length,
    hit_wall,
    eating,
    just_ate,
    just_turned,
    turning,
    apples_left,
    no_apple_eaten,  // Though there are some.
    turns_made,
    turns_left,
    next_turn_is_left,
};

struct Condition {
    std::string_view name;    // Ends the fault's name.
    std::string_view phrase;  // Follows "only" in its explanation.
    Measure measure = Measure::nothing;
    int min = 0;
    int max = std::numeric_limits<int>::max();
};

struct Model {
    Defect defect = Defect::none;
    int amount = 0;
    Condition when;
};

}  // namespace generator::faults
