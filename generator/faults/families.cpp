// The families of faults. A defect is paired only with conditions under which it can change the
// answer: a bite needs length 4 and three turns, an apple is never on the start cell, and so on.
#include "generator/faults/families.h"

#include <fmt/core.h>

#include <array>
#include <cstdlib>

#include "generator/faults/conditions.h"
#include "reference/simulate.h"

namespace generator::faults {
namespace {

using namespace when;
using Faults = std::vector<Fault>;

const Conditions headings{right, down, left, up};
const Conditions edges{first_row, first_column, last_row, last_column};
const Conditions far_lines{row_over_64, column_over_64, row_100, column_100};
const Conditions long_snakes{length_10, length_32, length_64};
const Conditions late{second_100, second_256, second_1000, second_5000};
const Conditions around_turns{on_turn, after_turning, after_turns};
const Conditions full_inputs{size_100, apples_100, turns_100};

std::string_view heading_name(int index) {
    return name_of(static_cast<snake::Heading>(index));
}

void add_packings(Family family, std::string_view things) {
    const auto sentence = [&](std::string_view key) {
        return fmt::format("{} are stored under {}, which two cells can share", things, key);
    };
    family.plain(sentence("the digits of row and column joined"), digits_joined)
        .variant("from-zero", sentence("the digits of the 0-based row and column joined"),
                 digits_joined_from_zero)
        .variant("by-size", sentence("row * (N - 1) + column"), size_less_one);
    for (const int factor : {1, 10, 64}) {
        family.variant(fmt::format("by-{}", factor),
                       sentence(fmt::format("row * {} + column", factor)), factor);
    }
}

void add_bites(Faults& all) {
    Family(all, "start-cell-unmarked", Defect::start_unmarked)
        .plain("The start cell is never marked as body, so a bite on it is missed");
    Family(all, "start-cell-not-queued", Defect::start_not_queued)
        .plain(
            "The start cell is marked but not queued: it is never freed, and the snake is short");
    Family(all, "tail-cell-free", Defect::tail_cell_free)
        .plain("The tail moves before the collision check, so the head may enter its cell")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               late,
               around_turns,
               full_inputs,
               {start, corner, size_2, length_4, length_100, after_eating, turns_remain}});
    Family(all, "tail-cell-wiped", Defect::tail_cell_wiped)
        .plain("The head may enter the tail's cell, and the leaving tail then unmarks it");
    Family(all, "bite-missed", Defect::bite_missed)
        .plain("The head passes through the body")
        .only(
            {headings,
             edges,
             far_lines,
             long_snakes,
             late,
             around_turns,
             full_inputs,
             {start, corner, length_5, length_100, length_101, after_eating, apples_gone},
             {turns_remain, not_tail, next_to_tail, last_two, loop_4, loop_6, loop_66, loop_100}});
    Family(all, "vacated-cell-bites", Defect::vacated_cell_bites)
        .plain("The cell that the tail has just left still counts as body")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               late,
               around_turns,
               {start, size_2, length_3, length_5, after_eating}});
    Family(all, "cell-unmarked", Defect::cell_unmarked)
        .described("The head's new cell is not marked as body")
        .only({headings,
               long_snakes,
               {length_1, length_2, second_1, on_turn, after_turning, after_eating, before_turns}});
    Family(all, "timestamps-in-a-byte", Defect::bite_missed)
        .plain("Each cell's time of entry is kept in a byte, so bites are missed after second 255",
               0, {.measure = Measure::entered, .min = 256})
        .variant("signed", "Each cell's time of entry is kept in a char, which overflows at 128", 0,
                 {.measure = Measure::entered, .min = 128});
    Family(all, "clock-wraps", Defect::clock_wraps)
        .plain("A cell's age is computed in a byte, so a cell left long ago is body again", 256);
    add_packings(Family(all, "body-key-ambiguous", Defect::body_key_packed), "Body cells");
}

void add_tails(Faults& all) {
    Family(all, "tail-not-cleared", Defect::tail_not_cleared)
        .plain("The cell that the tail leaves stays marked as body")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               late,
               around_turns,
               {start, corner, length_1, length_2, second_1, after_eating, before_turns}});
    Family(all, "tail-frozen", Defect::tail_frozen)
        .described("The tail stays though no apple is eaten")
        .only({headings, edges, around_turns, {length_1, second_1, apples_gone}});
    Family(all, "tail-moves-twice", Defect::tail_moves_twice)
        .plain("The tail moves up two cells in a second without an apple")
        .only({headings, around_turns, {after_eating, length_64}});
    Family(all, "wrong-end-removed", Defect::wrong_end_removed)
        .plain("A move removes the newest cell of the body instead of the oldest");
    Family ring(all, "body-buffer-overflows", Defect::ring_overflows);
    ring.plain("The body is kept in a ring of 100 slots, which a long snake overwrites", 100);
    for (const int slots : {16, 32, 64}) {
        ring.variant(fmt::format("{}", slots),
                     fmt::format("The body is kept in a ring of only {} slots", slots), slots);
    }
    Family(all, "tail-copies-heading", Defect::tail_copies_heading)
        .plain("The tail moves in the head's present heading instead of following its path");
    Family(all, "tail-never-turns", Defect::tail_never_turns)
        .plain("The tail has a heading of its own, which never changes");
    Family(all, "tail-turns-late", Defect::tail_turns_off_time)
        .plain("The tail has a heading of its own, and turns one cell after the head did", 1);
    Family(all, "tail-turns-early", Defect::tail_turns_off_time)
        .plain("The tail has a heading of its own, and turns one cell before the head did", -1);
    Family seeks(all, "tail-seeks-neighbour", Defect::tail_seeks_neighbour);
    const std::string_view seeking = "The tail moves to the first body cell found next to it";
    seeks.plain(seeking);
    for (const int first : {1, 2, 3}) {
        seeks.variant(fmt::format("{}-first", heading_name(first)),
                      fmt::format("{}, looking {} first", seeking, heading_name(first)), first);
    }
    Family(all, "tail-prefers-straight", Defect::tail_prefers_straight)
        .plain("The tail goes straight on whenever the cell ahead of it is body");
}

void add_apples(Faults& all) {
    const Conditions listed{first_apple, last_apple};
    Family(all, "apple-stays", Defect::apple_stays)
        .plain("An eaten apple stays on the board and is eaten again")
        .only({headings, edges, listed, {on_turn, after_turning, length_1, row_100, column_100}});
    Family(all, "apple-leaves-hole", Defect::apple_leaves_hole)
        .plain("The cell of an eaten apple is marked as empty instead of as body")
        .only({headings, listed, {on_turn, after_eating}});
    Family(all, "apple-ignored", Defect::apple_no_growth)
        .plain("An apple does not make the snake grow")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               late,
               around_turns,
               listed,
               {corner, size_2, size_100, apples_100, second_1, length_100, after_eating},
               {apple_65, apple_100, only_apple_left, before_turns}});
    Family(all, "apple-grows-twice", Defect::apple_grows_twice)
        .plain("An apple makes the snake grow by two cells")
        .only({headings, around_turns, listed, {length_1, after_eating, length_64}});
    Family(all, "apple-grows-late", Defect::apple_grows_late)
        .plain("The tail stays in the second after an apple is eaten, not in the same second")
        .only({headings, {on_turn, after_turns}});
    Family(all, "apple-ends-game", Defect::apple_kills)
        .plain("Any cell that is not empty ends the game, even one with an apple")
        .only({{after_turns, before_turns, on_turn, second_1, corner}});
    Family(all, "apple-takes-no-time", Defect::apple_takes_no_time)
        .plain("The second in which an apple is eaten is not counted")
        .only({{after_turns}});
    Family(all, "apples-in-list-order", Defect::apples_in_list_order)
        .plain("Only the first apple left in the list can be eaten");
    Family(all, "apples-zero-based", Defect::apples_shifted)
        .plain("Apples are read as if rows and columns counted from 0", 1);
    Family(all, "apples-overrun-board", Defect::apples_overrun_board)
        .plain("Apples are read as 0-based, and one in row or column N overruns the array", 1);
    Family(all, "apples-shifted-back", Defect::apples_shifted)
        .plain("1 is taken from each apple's row and column, though the board counts from 1", -1);
    Family(all, "apple-rows-shifted", Defect::apple_rows_shifted)
        .plain("Each apple is put one row too low", 1)
        .variant("up", "Each apple is put one row too high", -1);
    Family(all, "apple-columns-shifted", Defect::apple_columns_shifted)
        .plain("Each apple is put one column too far right", 1)
        .variant("left", "Each apple is put one column too far left", -1);
    Family(all, "apples-transposed", Defect::apples_transposed)
        .plain("Apples are read as column, then row");
    Family(all, "apples-upside-down", Defect::apples_upside_down)
        .plain("The apples' rows are counted from the bottom");
    Family(all, "one-apple-per-row", Defect::one_apple_per_row)
        .plain("Apples are keyed by row, so a later one replaces another in its row");
    Family(all, "one-apple-per-column", Defect::one_apple_per_column)
        .plain("Apples are keyed by column, so a later one replaces another in its column");
    add_packings(Family(all, "apple-key-ambiguous", Defect::apple_key_packed), "Apples");
}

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
        .only({headings,
               edges,
               late,
               listed,
               {turn_65, second_1, on_apple, after_eating, after_turning, one_turn, length_64}});
    Family(all, "turn-blocks-queue", Defect::turn_blocks_queue)
        .described("A turn is missed and stays at the front of the queue, blocking the rest")
        .only({{on_apple, second_1, after_turning, after_eating}});
    Family(all, "turn-mirrored", Defect::turn_mirrored)
        .plain("The snake turns to the wrong side")
        .only({headings, listed, {on_apple, after_turning}});
    Family(all, "turn-doubled", Defect::turn_doubled)
        .plain("A turn is applied twice, which reverses the snake")
        .only({{last_turn, left_turn, right_turn, on_apple}});
    Family(all, "turn-repeated", Defect::turn_repeated)
        .plain("A turn is made again one second later")
        .only({{first_turn, last_turn, on_apple}});
    Family(all, "last-turn-forever", Defect::last_turn_forever)
        .plain("The last turn is never removed, and is made again in every second", 0, last_turn);
    Family(all, "negative-heading", Defect::negative_heading)
        .plain("A left turn from heading 0 gives -1 % 4, which is -1 and no valid index", 0, right);
    for (const Condition& zero : {down, left, up}) {
        Family(all, "negative-heading", Defect::negative_heading)
            .variant(zero.name,
                     fmt::format("A left turn {} gives the index -1 % 4, which is -1", zero.phrase),
                     0, zero);
    }
    Family(all, "starts-downwards", Defect::starts_downwards)
        .plain("The snake starts heading down instead of right");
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
    Family(all, "index-past-last-turn", Defect::crashes_at_end)
        .plain("After the last turn, the program looks at the next one and crashes", 0,
               after_turns);
    // What lies past an array on the heap is often the size of the next block, 16 * n + 1.
    Family garbage(all, "garbage-turn", Defect::garbage_turn);
    const std::string_view reading = "The program reads past the last turn, and garbage becomes a";
    garbage.plain(fmt::format("{} turn", reading), 33);
    for (const int second : {-33, 49, -49, 65, -65, 81, -81, 1041, -1041}) {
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
        .only({endings, headings, around_turns, {size_2, size_100, no_apples, second_10000}});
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
    Family(all, "stops-at-area", Defect::stops_at_area)
        .plain("The game stops at second N * N, though a snake that circles lives longer");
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

std::vector<Fault> list_families() {
    Faults all;
    for (const auto add : {add_bites, add_tails, add_apples, add_turns, add_turn_table,
                           add_turn_lists, add_walls, add_endings, add_crashes}) {
        add(all);
    }
    return all;
}

}  // namespace generator::faults
