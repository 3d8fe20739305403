// The named conditions under which a defect may show.
#pragma once

#include "generator/faults/families.h"
#include "generator/faults/model.h"

namespace generator::faults::when {

using M = Measure;

// clang-format off
inline constexpr Condition
    size_2{"size-2", "when N is 2", M::size, 2, 2},
    size_over_64{"size-over-64", "when N is over 64", M::size, 65},
    size_100{"size-100", "when N is 100", M::size, 100},
    no_apples{"no-apples", "when K is 0", M::apple_count, 0, 0},
    apples_100{"100-apples", "when K is 100", M::apple_count, 100},
    one_turn{"one-turn", "when L is 1", M::turn_count, 1, 1},
    turns_100{"100-turns", "when L is 100", M::turn_count, 100},

    first_row{"first-row", "in the first row", M::row, 1, 1},
    first_column{"first-column", "in the first column", M::column, 1, 1},
    last_row{"last-row", "in the last row", M::rows_below, 0, 0},
    last_column{"last-column", "in the last column", M::columns_beyond, 0, 0},
    row_over_64{"row-over-64", "below row 64", M::row, 65},
    column_over_64{"column-over-64", "beyond column 64", M::column, 65},
    row_100{"row-100", "in row 100", M::row, 100, 100},
    column_100{"column-100", "in column 100", M::column, 100, 100},
    start{"start-cell", "on the start cell", M::distance_from_start, 0, 0},
    corner{"corner", "in a corner", M::in_corner, 1},

    right{"heading-right", "when heading right", M::heading, 0, 0},
    down{"heading-down", "when heading down", M::heading, 1, 1},
    left{"heading-left", "when heading left", M::heading, 2, 2},
    up{"heading-up", "when heading up", M::heading, 3, 3},

    length_1{"length-1", "at length 1", M::length, 1, 1},
    length_2{"length-2", "at length 2", M::length, 2, 2},
    length_3{"length-3", "at length 3", M::length, 3, 3},
    length_4{"length-4", "at length 4", M::length, 4, 4},
    length_5{"length-5", "at length 5", M::length, 5, 5},
    length_10{"from-length-10", "from length 10 on", M::length, 10},
    length_32{"from-length-32", "from length 32 on", M::length, 32},
    length_64{"from-length-64", "from length 64 on", M::length, 64},
    length_100{"from-length-100", "from length 100 on", M::length, 100},
    length_101{"length-101", "at length 101", M::length, 101},

    second_1{"first-second", "in the first second", M::time, 1, 1},
    second_100{"from-second-100", "from second 100 on", M::time, 100},
    second_256{"from-second-256", "from second 256 on", M::time, 256},
    second_1000{"from-second-1000", "from second 1000 on", M::time, 1000},
    second_5000{"from-second-5000", "from second 5000 on", M::time, 5000},
    second_10000{"second-10000", "in second 10000", M::time, 10000},

    on_apple{"while-eating", "in a second in which an apple is eaten", M::eating, 1},
    after_eating{"after-eating", "right after eating", M::just_ate, 1},
    first_apple{"first-listed-apple", "for the first apple listed", M::apple_number, 1, 1},
    last_apple{"last-listed-apple", "for the last apple listed", M::apples_listed_after, 0, 0},
    apple_65{"from-apple-65", "from the 65th apple of the input on", M::apple_number, 65},
    apple_100{"apple-100", "for the 100th apple of the input", M::apple_number, 100},
    only_apple_left{"last-apple-left", "for the last apple on the board", M::apples_left, 1, 1},
    apples_gone{"no-apples-left", "when no apple is left", M::apples_left, 0, 0},

    on_turn{"while-turning", "in a second for which a turn is listed", M::turning, 1},
    after_turning{"after-turning", "right after a turn", M::just_turned, 1},
    before_turns{"before-first-turn", "before the first turn", M::turns_made, 0, 0},
    after_turns{"after-last-turn", "after the last turn", M::turns_left, 0, 0},
    turns_remain{"turns-left", "while turns are left", M::turns_left, 1},
    first_turn{"first-turn", "for the first turn", M::turns_made, 0, 0},
    last_turn{"last-turn", "for the last turn", M::turns_left, 1, 1},
    turn_65{"from-turn-65", "from the 65th turn on", M::turns_made, 64},
    turn_100{"turn-100", "for the 100th turn", M::turns_made, 99},
    left_turn{"left-turn", "for L", M::next_turn_is_left, 1, 1},
    right_turn{"right-turn", "for D", M::next_turn_is_left, 0, 0},

    wall{"at-wall", "when the snake hits a wall", M::hit_wall, 1, 1},
    bite{"at-bite", "when the snake bites itself", M::hit_wall, 0, 0},
    not_tail{"before-tail", "when the cell is not the tail", M::cells_from_tail, 1},
    next_to_tail{"next-to-tail", "on the cell next to the tail", M::cells_from_tail, 1, 1},
    last_two{"last-two-cells", "on the last two cells of the snake", M::cells_from_tail, 0, 1},
    loop_4{"loop-of-4", "in the tightest loop, of four cells", M::loop, 4, 4},
    loop_6{"loop-over-4", "in a loop of more than four cells", M::loop, 5},
    loop_66{"loop-over-64", "in a loop of more than 64 cells", M::loop, 65},
    loop_100{"loop-of-100", "in a loop of 100 cells", M::loop, 100};
// clang-format on

inline constexpr Conditions headings{right, down, left, up};
inline constexpr Conditions edges{first_row, first_column, last_row, last_column};
inline constexpr Conditions far_lines{row_over_64, column_over_64, row_100, column_100};
inline constexpr Conditions long_snakes{length_10, length_32, length_64};
inline constexpr Conditions late{second_100, second_256, second_1000, second_5000};
inline constexpr Conditions around_turns{on_turn, after_turning, after_turns};
inline constexpr Conditions full_inputs{size_100, apples_100, turns_100};

}  // namespace generator::faults::when
