// Wrong solutions written the way students write them, with no code from the fault models.
#pragma once

#include <optional>
#include <set>

#include "reference/game.h"

namespace generator::students {

enum class Bug {
    // Any style.
    zero_based_apples,
    swapped_apple_fields,
    apple_stays,
    wrong_turn_entry,
    negative_remainder_throws,
    negative_remainder_stands_still,
    turn_array_of_10000,
    board_of_100_rows,
    // Grid and deque.
    start_unmarked,
    tail_first,
    apple_leaves_hole,
    tail_follows_head_heading,
    index_past_last_turn,
    garbage_after_last_turn,
    needs_an_eaten_apple,
    // Timestamps.
    age_off_by_one,
    loop_to_area,
    loop_below_area,
    loop_to_area_prints_inside,
    // Leg by leg.
    relative_times,
    no_last_run,
    no_last_run_prints_inside,
    last_run_to_area,
    last_run_dies_on_apple,
    last_run_never_grows,

    // Not in the catalogue.
    every_third_apple_lost,
    diagonal_apples_lost,
    second_left_turn_in_a_row_lost,
    seventh_turn_lost,
    odd_boards_one_wider,
    tail_free_at_lengths_4_and_8,
    bites_missed_in_even_rows,
    length_stops_at_20,
    answer_short_on_even_boards,
    crashes_on_three_apples,
};

using Bugs = std::set<Bug>;

// Each gives nothing where the program would throw or print nothing.
std::optional<int> grid_and_deque(const snake::Game& game, const Bugs& bugs);
std::optional<int> timestamps(const snake::Game& game, const Bugs& bugs);
std::optional<int> leg_by_leg(const snake::Game& game, const Bugs& bugs);

}  // namespace generator::students
