// The families of faults that misplace the body: bites, the tail and apples.
#include <fmt/format.h>

#include "generator/faults/conditions.h"
#include "generator/faults/families.h"

namespace generator::faults {
namespace {

using namespace when;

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
    Family(all, "start-cell-stamped-late", Defect::vacated_cell_bites)
        .plain("The start cell has the time 1 instead of 0, so it is body for a second too long", 0,
               {.measure = Measure::entered, .min = 0, .max = 0})
        .variant("one-second", "The start cell is freed one second after the tail first leaves it",
                 1, {.measure = Measure::entered, .min = 0, .max = 0});
    Family(all, "tail-cell-free", Defect::tail_cell_free)
        .plain("The tail moves before the collision check, so the head may enter its cell")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               late,
               around_turns,
               full_inputs,
               {size_2, length_4, length_100, turns_remain}});
    Family(all, "tail-cell-wiped", Defect::tail_cell_wiped)
        .plain("The head may enter the tail's cell, and the leaving tail then unmarks it");
    Family(all, "bite-missed", Defect::bite_missed)
        .plain("The snake never bites itself: the body is not checked, or it never grows")
        .described("The head passes through the body")
        .only(
            {headings,
             edges,
             far_lines,
             long_snakes,
             late,
             around_turns,
             full_inputs,
             {length_5, length_100, length_101, after_eating, apples_gone},
             {turns_remain, not_tail, next_to_tail, last_two, loop_4, loop_6, loop_66, loop_100}});
    Family(all, "vacated-cell-bites", Defect::vacated_cell_bites)
        .plain("The cell that the tail has just left still counts as body")
        .only({headings,
               edges,
               far_lines,
               long_snakes,
               around_turns,
               {start, size_2, length_3, length_5, after_eating, second_100, second_256,
                second_1000}});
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
        .only({headings, edges, {on_turn, after_turning, length_1, apples_gone}});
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
    Family(all, "apple-not-overwritten", Defect::apple_not_overwritten)
        .plain("The cell of an eaten apple is not marked as body, so a bite on it is another meal");
    Family(all, "apple-ignored", Defect::apple_no_growth)
        .described("An apple does not make the snake grow")
        .only({headings,
               edges,
               far_lines,
               late,
               around_turns,
               listed,
               {corner, second_1, length_10, length_32, after_eating},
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

}  // namespace

void add_body_families(Faults& all) {
    add_bites(all);
    add_tails(all);
    add_apples(all);
}

}  // namespace generator::faults
