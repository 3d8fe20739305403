// The families of faults that change the head's course or its end: turns, walls, loops and crashes.
#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "generator/faults/conditions.h"
#include "generator/faults/families.h"

namespace generator::faults {
namespace {

using namespace when;

void add_turns(Faults& all) {
    const Conditions listed{first_turn, last_turn, left_turn, right_turn, turn_100};
    Family(all, "turn-early", Defect::turn_off_time)
        .plain("A turn is made before the move of second X instead of after it", -1)
        .only({listed});
    Family(all, "turn-late", Defect::turn_off_time)
        .plain("A turn is made one second late", 1)
        .only({listed});
    Family(all, "turn-skipped", Defect::turn_skipped)
        .plain("A listed turn is not made")
        .only({{down, left, up, first_column, last_row, last_column},
               late,
               {first_turn, last_turn, left_turn, turn_100},
               {turn_65, second_1, on_apple, after_eating, after_turning, one_turn, length_64}});
    Family(all, "turn-blocks-queue", Defect::turn_blocks_queue)
        .described("A turn is missed and stays at the front of the queue, blocking the rest")
        .only({{on_apple, second_1, after_turning, after_eating}});
    Family(all, "turn-mirrored", Defect::turn_mirrored)
        .plain("Left and right are swapped, as they are for a snake that starts heading down")
        .described("The snake turns to the wrong side")
        .only({{down, left, up, last_turn, left_turn, turn_100, on_apple, after_turning}});
    Family(all, "turn-doubled", Defect::turn_doubled)
        .plain("A turn is applied twice, which reverses the snake")
        .only({{last_turn, left_turn, right_turn, on_apple}});
    Family(all, "turn-repeated", Defect::turn_repeated)
        .plain("A turn is made again one second later")
        .only({{first_turn, last_turn, on_apple}});
    Family(all, "last-turn-forever", Defect::last_turn_forever)
        .plain("The last turn is never removed, and is made again in every second", 0, last_turn);
    Family(all, "negative-heading", Defect::negative_heading)
        .plain("It crashes or hangs on a left turn when heading right; one guess is an index of -1",
               0, right);
    for (const Condition& zero : {down, left, up}) {
        Family(all, "negative-heading", Defect::negative_heading)
            .variant(
                zero.name,
                fmt::format("It crashes or hangs on a left turn {}; one guess is an index of -1",
                            zero.phrase),
                0, zero);
    }
    // In C and C++ the step read at index -1 is most often zero or huge, and either is fatal.
    Family(all, "negative-heading-ends-game", Defect::negative_heading_kills)
        .described("The step after a left turn goes astray, perhaps by an index of -1")
        .only({headings});
}

void add_turn_table(Faults& all) {
    Family family(all, "turn-table", Defect::turn_entry_wrong);
    for (int from = 0; from < 4; ++from) {
        for (const bool is_left : {true, false}) {
            for (int to = 0; to < 4; ++to) {
                const int due = (from + (is_left ? 3 : 1)) % 4;
                if (to == due) continue;
                family.variant(
                    fmt::format("{}-{}-gives-{}", heading_name(from), is_left ? 'l' : 'd',
                                heading_name(to)),
                    fmt::format("In the table of turns, {} when heading {} gives {} instead of {}",
                                is_left ? 'L' : 'D', heading_name(from), heading_name(to),
                                heading_name(due)),
                    turn_entry(from, is_left, to));
            }
        }
    }
}

void add_turn_lists(Faults& all) {
    Family(all, "turn-times-relative", Defect::turn_times_relative)
        .plain("X is counted from the turn before instead of from the start of the game");
    Family(all, "turn-time-in-a-byte", Defect::turn_time_wraps)
        .plain("X is kept in a byte, so it is wrong from 256 on", 256)
        .variant("7-bits", "X is kept in 7 bits, so it is wrong from 128 on", 128);
    Family(all, "turn-time-cut", Defect::turn_time_cut)
        .plain("Only the first digit of X is read", 10)
        .variant("2-digits", "Only the first two digits of X are read", 100)
        .variant("3-digits", "Only the first three digits of X are read", 1000);
    Family(all, "turn-array-short", Defect::crashes_at_end)
        .plain("An array indexed by X has 10000 slots, so X = 10000 overruns it", 0,
               {.measure = Measure::last_turn_time, .min = 10000})
        .variant("1000", "An array indexed by X ends at 1000", 0,
                 {.measure = Measure::last_turn_time, .min = 1001})
        .variant("100", "An array indexed by X ends at 100, which is the limit of L, not of X", 0,
                 {.measure = Measure::last_turn_time, .min = 101});
    Family(all, "turns-sorted-as-text", Defect::turns_sorted_as_text)
        .plain("The turns are sorted as text, which puts 10 before 9");
    Family(all, "turns-keyed-by-letter", Defect::turns_keyed_by_letter)
        .plain("The turns are keyed by letter, so only the last L and the last D are kept");
    Family(all, "index-past-last-turn", Defect::crashes)
        .plain("After the last turn, the program looks at the next one and crashes", 0,
               after_turns);
    Family(all, "index-past-last-turn", Defect::crashes_at_end)
        .variant("at-once",
                 "Once the turns are used up, the program looks for another or ends with no answer",
                 0, after_turns);
    // What lies past an array on the heap is often the size of the next block, 16 * n + 1.
    Family garbage(all, "garbage-turn", Defect::garbage_turn);
    const std::string_view reading = "The program reads past the last turn, and garbage becomes a";
    garbage.plain(fmt::format("{} turn", reading), 33);
    for (const int second : {-33, 49, -49, 65, -65, 81, -81}) {
        const char letter = second < 0 ? 'L' : 'D';
        garbage.variant(fmt::format("{}-{}", second < 0 ? "left" : "right", std::abs(second)),
                        fmt::format("{} turn `{} {}`", reading, std::abs(second), letter), second);
    }
}

void add_walls(Faults& all) {
    constexpr std::array<std::string_view, 4> names{"right", "bottom", "left", "top"};
    constexpr int far_walls = wall_bit(0) | wall_bit(1);
    constexpr int near_walls = wall_bit(2) | wall_bit(3);
    Family too_near(all, "wall-too-near", Defect::wall_too_near);
    Family too_far(all, "wall-too-far", Defect::wall_too_far);
    Family wraps(all, "wall-wraps", Defect::wall_wraps);
    too_near.plain("Row N and column N count as wall", far_walls)
        .only({{size_2, size_over_64, size_100, after_turns, corner}});
    too_far.plain("The right and bottom walls are one cell too far out", far_walls)
        .only({{size_2, size_100, after_turns}})
        .variant("top-and-left", "Row 0 and column 0 count as part of the board", near_walls)
        .variant("all", "All four walls are one cell too far out", far_walls | near_walls);
    wraps.plain("The snake passes through the walls and comes back on the other side",
                far_walls | near_walls);
    for (int index = 0; index < 4; ++index) {
        const std::string_view name = names[index];
        const int bit = wall_bit(index);
        if ((bit & far_walls) != 0) {
            too_near.variant(name, fmt::format("The {} wall is one cell too far in", name), bit);
        }
        too_far.variant(name, fmt::format("The {} wall is one cell too far out", name), bit);
        wraps.variant(name, fmt::format("The {} wall leads to the opposite side", name), bit);
    }
    Family(all, "negative-index-wraps", Defect::negative_index_wraps)
        .plain("Only an index error ends the game, but a negative index counts from the far side");
    Family(all, "rows-run-on", Defect::rows_run_on)
        .plain("The board is one flat array, so the end of a row leads into the next");
}

void add_endings(Faults& all) {
    const Conditions endings{wall, bite, before_turns, turns_remain, after_eating};
    Family(all, "answer-one-short", Defect::answer_off)
        .plain("The second of the fatal move is not counted", -1)
        .only({endings, headings, around_turns, {size_2, size_100, no_apples}});
    Family(all, "answer-one-over", Defect::answer_off)
        .plain("The answer is one too large", 1)
        .only({endings, headings, around_turns, {one_turn, turns_100, length_101}});
    Family(all, "answer-in-a-byte", Defect::answer_wraps)
        .plain("The answer is kept in a byte, so it is wrong from 256 on", 256);
    Family(all, "answer-since-turn", Defect::answer_since_turn)
        .plain("The seconds are counted from the last turn made instead of from the start");
    Family(all, "answer-is-leg-end", Defect::answer_is_leg_end)
        .plain("A collision between two turns is reported at the time of the next turn")
        .only({{wall, bite}});
    Family(all, "end-only-breaks-leg", Defect::end_only_breaks_leg)
        .plain("A collision leaves only the inner loop, so play goes on with the next turn");
    Family(all, "stops-at-last-turn", Defect::stops_at_last_turn)
        .plain("The game stops at the last turn instead of running on")
        .variant("plus-1", "The game stops one second after the last turn", 1);
    Family(all, "last-run-short", Defect::last_run_short)
        .plain("Only N - 1 moves are made after the last turn, but the wall can be N away", -1);
    Family(all, "last-run-stops-at-area", Defect::last_run_to_area)
        .plain("The run after the last turn stops at second N * N, and nothing is printed")
        .variant("plus-1", "The run after the last turn stops silently at second N * N + 1", 1);
    Family(all, "last-run-stops-at-area", Defect::last_run_cut_at_area)
        .variant("printed", "The run after the last turn stops at second N * N, short of its end",
                 0);
    Family(all, "last-run-stops-early", Defect::last_run_to_second)
        .plain("The run after the last turn stops at second 100, and nothing is printed", 100);
    Family(all, "stops-at-area", Defect::stops_at_area)
        .plain("The game stops at second N * N, though a snake that circles lives longer")
        .variant("plus-1", "The game stops at second N * N + 1, though a snake can live longer", 1);
    Family(all, "stops-at-area", Defect::gives_up_at_area)
        .variant("silently", "The game stops at second N * N, and nothing is printed", 0);
    Family stops(all, "stops-early", Defect::stops);
    stops.plain("The main loop ends after second 9999, but a game can last 10000", 9999);
    for (const int second : {100, 1000, 5000}) {
        stops.variant(fmt::format("{}", second),
                      fmt::format("The main loop ends after second {}", second), second);
    }
}

void add_crashes(Faults& all) {
    Family(all, "crash-no-apple-eaten", Defect::crashes_at_end)
        .plain("The program crashes when there are apples and none is eaten", 0,
               {.measure = Measure::no_apple_eaten, .min = 1});
    Family(all, "index-before-wall-check", Defect::crashes_at_end)
        .plain("The board is indexed before the wall check, which crashes off the board", 0, wall)
        .variant("row-101", "Row 101 of the board is read before the wall check", 0,
                 {.measure = Measure::row, .min = 101})
        .variant("column-101", "Column 101 of the board is read before the wall check", 0,
                 {.measure = Measure::column, .min = 101});
    Family(all, "no-answer", Defect::crashes_at_end)
        .described("The program crashes or prints nothing")
        .only(
            {full_inputs,
             {size_2, size_over_64, no_apples, one_turn, bite, before_turns, turns_remain},
             {apples_gone, on_turn, length_64, length_100, length_101, second_1000, second_10000}});
    Family(all, "board-array-short", Defect::crashes)
        .described("The head's cell is outside the board's array")
        .only({far_lines, {last_row, last_column}});
}

}  // namespace

void add_course_families(Faults& all) {
    add_turns(all);
    add_turn_table(all);
    add_turn_lists(all);
    add_walls(all);
    add_endings(all);
    add_crashes(all);
}

}  // namespace generator::faults
